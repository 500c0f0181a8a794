// Building, running and updating graphs.
#include "sim/runtime/graph.h"

#include <algorithm>
#include <atomic>
#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "sim/runtime/handles.h"

// NOLINTNEXTLINE(readability-identifier-naming)
struct hipGraphExec {
  struct Step {
    std::uint64_t id;
    hipshift::sim::Work work;
    bool enabled = true;
  };
  std::vector<Step> steps;  // each after those that it depends on
};

namespace hipshift::sim {
namespace {

using Graphs = Handles<ihipGraph>;
using Executables = Handles<hipGraphExec>;
using Nodes = std::vector<hipGraphNode*>;

// Empty if the graph is unknown or has a cycle.
std::optional<hipGraphExec> schedule(hipGraph_t graph) {
  if (!Graphs::has(graph)) return std::nullopt;
  hipGraphExec executable;
  std::unordered_set<const hipGraphNode*> done;
  while (done.size() < graph->nodes.size()) {
    const std::size_t before = done.size();
    for (const hipGraphNode& node : graph->nodes) {
      const bool ready = std::ranges::all_of(node.dependencies, [&](auto* other) { return done.contains(other); });
      if (ready && done.insert(&node).second) executable.steps.push_back({node.id, node.work});
    }
    if (done.size() == before) return std::nullopt;
  }
  return executable;
}

Work graphWork(std::optional<hipGraphExec> executable) {
  if (!executable) return hipErrorInvalidValue;
  return {hipGraphNodeTypeGraph, [steps = std::move(executable->steps)] {
            for (const auto& step : steps) {
              if (step.enabled) step.work.run();
            }
          }};
}

Work nothing(hipGraphNodeType type) {
  return {type, [] {}};
}

Work workFor(const hipKernelNodeParams& kernel) { return kernelWork(kernel); }
Work workFor(const hipMemcpy3DParms& copy) { return copyWork(copy); }
Work workFor(const hipMemsetParams& fill) { return fillWork(fill); }
Work workFor(const hipHostNodeParams& host) {
  if (host.fn == nullptr) return hipErrorInvalidValue;
  return {hipGraphNodeTypeHost, [host] { host.fn(host.userData); }};
}

Work workFor(const hipGraphNodeParams& any) {
  switch (any.type) {
    case hipGraphNodeTypeKernel: return workFor(any.kernel);
    case hipGraphNodeTypeMemcpy: return workFor(any.memcpy.copyParams);
    case hipGraphNodeTypeMemset: return workFor(any.memset);
    case hipGraphNodeTypeHost: return workFor(any.host);
    case hipGraphNodeTypeGraph: return graphWork(schedule(any.graph.graph));
    case hipGraphNodeTypeEventRecord: return recordWork(any.eventRecord.event);
    case hipGraphNodeTypeMemFree: return freeWork(any.free.dptr);
    case hipGraphNodeTypeWaitEvent:
    case hipGraphNodeTypeEmpty: return nothing(any.type);
    default: return hipErrorNotSupported;
  }
}

template <class Parameters>
Work workAt(const Parameters* parameters) {
  return parameters != nullptr ? workFor(*parameters) : hipErrorInvalidValue;
}

hipError_t add(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count, const Work& work) {
  if (work.status != hipSuccess) return report(work.status);
  if (node == nullptr || !Graphs::has(graph) || (after == nullptr && count != 0) ||
      std::any_of(after, after + count, [&](auto* other) { return other == nullptr || other->graph != graph; })) {
    return report(hipErrorInvalidValue);
  }
  return answer(node, addNode(*graph, {after, after + count}, work));
}

hipError_t change(Work* target, const Work& work) {
  if (work.status != hipSuccess) return report(work.status);
  return answer(target != nullptr && target->type == work.type ? target : nullptr, work);
}

hipError_t change(hipGraphNode_t node, const Work& work) {
  return change(node != nullptr ? &node->work : nullptr, work);
}

hipError_t withStep(hipGraphExec_t executable, hipGraphNode_t node, const auto& body) {
  if (!Executables::has(executable) || node == nullptr) return report(hipErrorInvalidValue);
  const auto step = std::ranges::find(executable->steps, node->id, &hipGraphExec::Step::id);
  return step != executable->steps.end() ? body(*step) : report(hipErrorInvalidValue);
}

hipError_t change(hipGraphExec_t executable, hipGraphNode_t node, const Work& work) {
  return withStep(executable, node, [&](hipGraphExec::Step& step) { return change(&step.work, work); });
}

// Without room for them, only counts the nodes.
hipError_t list(const Nodes& nodes, hipGraphNode_t* out, size_t* count) {
  if (out == nullptr || count == nullptr) return answer(count, nodes.size());
  std::fill_n(out, *count, nullptr);
  *count = std::min(*count, nodes.size());
  std::copy_n(nodes.begin(), *count, out);
  return report(hipSuccess);
}

hipError_t listIf(hipGraph_t graph, hipGraphNode_t* out, size_t* count, const auto& wanted) {
  if (!Graphs::has(graph)) return report(hipErrorInvalidValue);
  Nodes nodes;
  for (hipGraphNode& node : graph->nodes) {
    if (wanted(node)) nodes.push_back(&node);
  }
  return list(nodes, out, count);
}

}  // namespace

hipGraphNode* addNode(ihipGraph& graph, Nodes dependencies, const Work& work) {
  static std::atomic<std::uint64_t> ids{0};
  return &graph.nodes.emplace_back(work, std::move(dependencies), &graph, ++ids);
}

}  // namespace hipshift::sim

using namespace hipshift::sim;

hipError_t hipGraphCreate(hipGraph_t* graph, unsigned flags) {
  return graph != nullptr && flags == 0 ? answer(graph, Graphs::add()) : report(hipErrorInvalidValue);
}
hipError_t hipGraphDestroy(hipGraph_t graph) {
  return report(Graphs::remove(graph) ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipGraphClone(hipGraph_t* clone, hipGraph_t graph) {
  if (clone == nullptr || !Graphs::has(graph)) return report(hipErrorInvalidValue);
  *clone = Graphs::add();
  std::unordered_map<const hipGraphNode*, hipGraphNode*> copies;
  for (const hipGraphNode& node : graph->nodes) copies[&node] = &(*clone)->nodes.emplace_back(node);
  for (hipGraphNode& copy : (*clone)->nodes) {
    copy.graph = *clone;
    for (hipGraphNode*& dependency : copy.dependencies) dependency = copies.at(dependency);
  }
  return report(hipSuccess);
}

hipError_t hipGraphNodeFindInClone(hipGraphNode_t* copy, hipGraphNode_t node, hipGraph_t clone) {
  if (node == nullptr || !Graphs::has(clone)) return report(hipErrorInvalidValue);
  const auto found = std::ranges::find(clone->nodes, node->id, &hipGraphNode::id);
  return found != clone->nodes.end() ? answer(copy, &*found) : report(hipErrorInvalidValue);
}

hipError_t hipGraphAddNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                           hipGraphNodeParams* parameters) {
  if (parameters != nullptr && parameters->type == hipGraphNodeTypeMemAlloc) {
    return hipGraphAddMemAllocNode(node, graph, after, count, &parameters->alloc);
  }
  return add(node, graph, after, count, workAt(parameters));
}
hipError_t hipGraphAddKernelNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipKernelNodeParams* parameters) {
  return add(node, graph, after, count, workAt(parameters));
}
hipError_t hipGraphAddMemcpyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipMemcpy3DParms* parameters) {
  return add(node, graph, after, count, workAt(parameters));
}
hipError_t hipGraphAddMemsetNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                 const hipMemsetParams* parameters) {
  return add(node, graph, after, count, workAt(parameters));
}
hipError_t hipGraphAddHostNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                               const hipHostNodeParams* parameters) {
  return add(node, graph, after, count, workAt(parameters));
}
hipError_t hipGraphAddMemcpyNode1D(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                   void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return add(node, graph, after, count, copyWork(to, from, bytes, kind));
}
hipError_t hipGraphAddMemcpyNodeToSymbol(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                         size_t count, const void* symbol, const void* from, size_t bytes,
                                         size_t offset, hipMemcpyKind kind) {
  return add(node, graph, after, count, copyToSymbolWork(symbol, from, bytes, offset, kind));
}
hipError_t hipGraphAddMemcpyNodeFromSymbol(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after,
                                           size_t count, void* to, const void* symbol, size_t bytes, size_t offset,
                                           hipMemcpyKind kind) {
  return add(node, graph, after, count, copyFromSymbolWork(to, symbol, bytes, offset, kind));
}
hipError_t hipGraphAddChildGraphNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                     hipGraph_t child) {
  return add(node, graph, after, count, graphWork(schedule(child)));
}
hipError_t hipGraphAddEmptyNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count) {
  return add(node, graph, after, count, nothing(hipGraphNodeTypeEmpty));
}
hipError_t hipGraphAddEventRecordNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                      hipEvent_t event) {
  return add(node, graph, after, count, recordWork(event));
}
hipError_t hipGraphAddEventWaitNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                    hipEvent_t event) {
  const hipError_t status = hipEventQuery(event);
  return add(node, graph, after, count, status == hipSuccess ? nothing(hipGraphNodeTypeWaitEvent) : status);
}
hipError_t hipGraphAddMemAllocNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                   hipMemAllocNodeParams* parameters) {
  if (parameters == nullptr) return report(hipErrorInvalidValue);
  return add(node, graph, after, count, graphAllocationWork(&parameters->dptr, parameters->bytesize));
}
hipError_t hipGraphAddMemFreeNode(hipGraphNode_t* node, hipGraph_t graph, const hipGraphNode_t* after, size_t count,
                                  void* pointer) {
  return add(node, graph, after, count, freeWork(pointer));
}

hipError_t hipGraphAddDependencies(hipGraph_t graph, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                   size_t count) {
  for (size_t edge = 0; edge < count; ++edge) {
    if (from == nullptr || to == nullptr || from[edge]->graph != graph || to[edge]->graph != graph ||
        std::ranges::count(to[edge]->dependencies, from[edge]) != 0) {
      return report(hipErrorInvalidValue);
    }
    to[edge]->dependencies.push_back(from[edge]);
  }
  return report(hipSuccess);
}

hipError_t hipGraphRemoveDependencies(hipGraph_t /*graph*/, const hipGraphNode_t* from, const hipGraphNode_t* to,
                                      size_t count) {
  for (size_t edge = 0; edge < count; ++edge) {
    if (from == nullptr || to == nullptr || std::erase(to[edge]->dependencies, from[edge]) == 0) {
      return report(hipErrorInvalidValue);
    }
  }
  return report(hipSuccess);
}

hipError_t hipGraphDestroyNode(hipGraphNode_t node) {
  if (node == nullptr) return report(hipErrorInvalidValue);
  for (hipGraphNode& other : node->graph->nodes) std::erase(other.dependencies, node);
  node->graph->nodes.remove_if([&](const hipGraphNode& other) { return &other == node; });
  return report(hipSuccess);
}

hipError_t hipGraphGetNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return listIf(graph, nodes, count, [](const hipGraphNode&) { return true; });
}
hipError_t hipGraphGetRootNodes(hipGraph_t graph, hipGraphNode_t* nodes, size_t* count) {
  return listIf(graph, nodes, count, [](const hipGraphNode& node) { return node.dependencies.empty(); });
}
hipError_t hipGraphGetEdges(hipGraph_t graph, hipGraphNode_t* from, hipGraphNode_t* to, size_t* count) {
  if (!Graphs::has(graph) || count == nullptr || (from == nullptr) != (to == nullptr))
    return report(hipErrorInvalidValue);
  Nodes starts;
  Nodes ends;
  for (hipGraphNode& node : graph->nodes) {
    starts.insert(starts.end(), node.dependencies.begin(), node.dependencies.end());
    ends.resize(starts.size(), &node);
  }
  size_t room = *count;
  const hipError_t status = list(starts, from, &room);
  return status != hipSuccess ? status : list(ends, to, count);
}
hipError_t hipGraphNodeGetDependencies(hipGraphNode_t node, hipGraphNode_t* nodes, size_t* count) {
  return node != nullptr ? list(node->dependencies, nodes, count) : report(hipErrorInvalidValue);
}
hipError_t hipGraphNodeGetType(hipGraphNode_t node, hipGraphNodeType* type) {
  return node != nullptr ? answer(type, node->work.type) : report(hipErrorInvalidValue);
}

hipError_t hipGraphKernelNodeGetParams(hipGraphNode_t node, hipKernelNodeParams* parameters) {
  return node != nullptr && node->work.kernel ? answer(parameters, *node->work.kernel) : report(hipErrorInvalidValue);
}

hipError_t hipGraphKernelNodeSetParams(hipGraphNode_t node, const hipKernelNodeParams* parameters) {
  return change(node, workAt(parameters));
}
hipError_t hipGraphMemcpyNodeSetParams(hipGraphNode_t node, const hipMemcpy3DParms* parameters) {
  return change(node, workAt(parameters));
}
hipError_t hipGraphMemsetNodeSetParams(hipGraphNode_t node, const hipMemsetParams* parameters) {
  return change(node, workAt(parameters));
}

hipError_t hipGraphInstantiateWithFlags(hipGraphExec_t* out, hipGraph_t graph, unsigned long long /*flags*/) {
  auto executable = schedule(graph);
  if (out == nullptr || !executable) return report(hipErrorInvalidValue);
  return answer(out, Executables::add(std::move(*executable)));
}
hipError_t hipGraphInstantiate(hipGraphExec_t* out, hipGraph_t graph, hipGraphNode_t* /*failed*/, char* /*log*/,
                               size_t /*logSize*/) {
  return hipGraphInstantiateWithFlags(out, graph, 0);
}
hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return report(Executables::remove(executable) ? hipSuccess : hipErrorInvalidValue);
}
hipError_t hipGraphUpload(hipGraphExec_t executable, hipStream_t /*stream*/) {
  return report(Executables::has(executable) ? hipSuccess : hipErrorInvalidValue);
}
hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return submit(stream, Executables::has(executable) ? graphWork(*executable) : hipErrorInvalidValue);
}

hipError_t hipGraphExecUpdate(hipGraphExec_t executable, hipGraph_t graph, hipGraphNode_t* failed,
                              hipGraphExecUpdateResult* result) {
  const auto update = schedule(graph);
  if (!update || !Executables::has(executable) || result == nullptr) return report(hipErrorInvalidValue);
  if (failed != nullptr) *failed = nullptr;
  const auto typeOf = [](const hipGraphExec::Step& step) { return step.work.type; };
  if (!std::ranges::equal(executable->steps, update->steps, {}, typeOf, typeOf)) {
    *result = hipGraphExecUpdateErrorTopologyChanged;
    return report(hipErrorGraphExecUpdateFailure);
  }
  for (size_t step = 0; step < update->steps.size(); ++step) executable->steps[step].work = update->steps[step].work;
  return answer(result, hipGraphExecUpdateSuccess);
}

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipKernelNodeParams* parameters) {
  return change(executable, node, workAt(parameters));
}
hipError_t hipGraphExecMemcpyNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           hipMemcpy3DParms* parameters) {
  return change(executable, node, workAt(parameters));
}
hipError_t hipGraphExecMemsetNodeSetParams(hipGraphExec_t executable, hipGraphNode_t node,
                                           const hipMemsetParams* parameters) {
  return change(executable, node, workAt(parameters));
}
hipError_t hipGraphNodeSetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned enabled) {
  return withStep(executable, node, [&](hipGraphExec::Step& step) { return answer(&step.enabled, enabled != 0); });
}
hipError_t hipGraphNodeGetEnabled(hipGraphExec_t executable, hipGraphNode_t node, unsigned* enabled) {
  return withStep(executable, node, [&](const hipGraphExec::Step& step) { return answer(enabled, step.enabled); });
}

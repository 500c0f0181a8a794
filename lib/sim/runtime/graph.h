// A graph is a list of Work with dependencies. HIP's headers declare these types and leave them to the runtime.
#pragma once

#include <list>
#include <vector>

#include "sim/runtime/api.h"

// NOLINTBEGIN(readability-identifier-naming)
struct hipGraphNode {
  hipshift::sim::Work work;
  std::vector<hipGraphNode*> dependencies;
  ihipGraph* graph = nullptr;
  std::uint64_t id = 0;  // shared with its copies in clones and executable graphs
};

struct ihipGraph {
  std::list<hipGraphNode> nodes;
};
// NOLINTEND(readability-identifier-naming)

namespace hipshift::sim {

hipGraphNode* addNode(ihipGraph& graph, std::vector<hipGraphNode*> dependencies, const Work& work);
bool isCapturing(hipStream_t stream);
// The address is chosen now, and stays the same for every launch of the graph.
Work graphAllocationWork(void** pointer, std::size_t size);
void endGraphAllocation(void* pointer);
Work freeWork(void* pointer);

}  // namespace hipshift::sim

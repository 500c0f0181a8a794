#include "ptx/matrix.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "ptx/text.h"

namespace hipshift::ptx {
namespace {

constexpr std::size_t kWarpLanes = 32;

// An element type of mma, and its namesake in <hipshift/tensor/formats.h>.
struct Format {
  std::string_view type;
  std::string_view name;
  std::size_t bits;
  std::string_view wordType = "b32";
  // For A: the types that B and the sums may have, and the shapes.
  std::string_view partners = {};
  std::string_view sums = {};
  std::string_view denseShapes = {};
  std::string_view sparseShapes = {};
  std::string_view fragmentShapes = {};  // of wmma, for any of its matrices

  [[nodiscard]] std::size_t registersFor(std::size_t elements) const {
    return elements / kWarpLanes * bits / std::max<std::size_t>(bits, 32);
  }
};

constexpr std::string_view kDeep16 = "m16n16k16 m32n8k16 m8n32k16";

constexpr std::array<Format, 13> kFormats{{
    {"f16", "F16", 16, "b32", "f16", "f16 f32", "m8n8k4 m16n8k8 m16n8k16", "m16n8k16 m16n8k32", kDeep16},
    {"bf16", "Bf16", 16, "b32", "bf16", "f32", "m16n8k8 m16n8k16", "m16n8k16 m16n8k32", kDeep16},
    {"tf32", "Tf32", 32, "b32", "tf32", "f32", "m16n8k4 m16n8k8", "m16n8k8 m16n8k16", "m16n16k8"},
    {"e4m3", "E4m3", 8, "b32", "e4m3 e5m2", "f16 f32", "m16n8k16 m16n8k32", "m16n8k64"},
    {"e5m2", "E5m2", 8, "b32", "e4m3 e5m2", "f16 f32", "m16n8k16 m16n8k32", "m16n8k64"},
    {"f64", "F64", 64, "f64", "f64", "f64", "m8n8k4 m16n8k4 m16n8k8 m16n8k16", "", "m8n8k4"},
    {"s8", "S8", 8, "b32", "s8 u8", "s32", "m8n8k16 m16n8k16 m16n8k32", "m16n8k32 m16n8k64", kDeep16},
    {"u8", "U8", 8, "b32", "s8 u8", "s32", "m8n8k16 m16n8k16 m16n8k32", "m16n8k32 m16n8k64", kDeep16},
    {"s4", "S4", 4, "b32", "s4 u4", "s32", "m8n8k32 m16n8k32 m16n8k64", "m16n8k64 m16n8k128", "m8n8k32"},
    {"u4", "U4", 4, "b32", "s4 u4", "s32", "m8n8k32 m16n8k32 m16n8k64", "m16n8k64 m16n8k128", "m8n8k32"},
    {"b1", "B1", 1, "b32", "b1", "s32", "m8n8k128 m16n8k128 m16n8k256", "", "m8n8k128"},
    {"f32", "F32", 32, "f32", "", "", "", "", "m16n16k16 m32n8k16 m8n32k16 m16n16k8"},
    {"s32", "S32", 32, "s32", "", "", "", "", "m16n16k16 m32n8k16 m8n32k16 m8n8k32 m8n8k128"},
}};

const Format& formatOf(const std::string& type) {
  const auto* format = std::ranges::find(kFormats, type, &Format::type);
  if (format == kFormats.end()) throw Refusal(fmt::format("matrices of .{} are not supported", type));
  return *format;
}

std::string tensorName(std::string_view name) { return fmt::format("hipshift::tensor::{}", name); }

struct Shape {
  std::size_t rows;
  std::size_t columns;
  std::size_t depth;

  [[nodiscard]] std::string text() const { return fmt::format("{}, {}, {}", rows, columns, depth); }
};

Shape takeShape(Lowering& lowering, std::string_view shapes) {
  for (const std::string_view shape : split(shapes, ' ')) {
    const auto after = [&](char letter) { return std::stoul(std::string(shape.substr(shape.find(letter) + 1))); };
    if (lowering.take(shape)) return {after('m'), after('n'), after('k')};
  }
  throw Refusal(shapes.empty() ? "there is no such form for these types"
                               : fmt::format("for these types the shape must be one of {}", shapes));
}

// The formats of D, A, B and C.
struct Formats {
  const Format& result;
  const Format& left;
  const Format& right;
  const Format& addend;
};

Formats takeFormats(Lowering& lowering) {
  std::vector<std::string> types = lowering.takeTypes();
  if (lowering.opcode() == "wmma" && types.size() == 2) types.insert(types.begin() + 1, 2, "f16");
  if (types.size() != 4) throw Refusal("a product is supported with the types of D, A, B and C only");
  const Formats formats{formatOf(types[0]), formatOf(types[1]), formatOf(types[2]), formatOf(types[3])};
  if (!isListed(types[2], formats.left.partners) || !isListed(types[0], formats.left.sums) ||
      !isListed(types[3], formats.left.sums)) {
    throw Refusal(fmt::format("there is no product with the types .{}", join(types, ".")));
  }
  return formats;
}

// Whether a product of single bits counts `and`, rather than `xor`.
bool takeCountsAnd(Lowering& lowering) {
  const auto operation = lowering.takeOneOf({"xor", "and"});
  if (!operation || !lowering.take("popc")) throw Refusal("single bits need .xor.popc or .and.popc");
  return operation == "and";
}

bool takeByRows(Lowering& lowering) {
  const auto order = lowering.takeOneOf({"row", "col"});
  if (!order) throw Refusal("a matrix lacks its layout, .row or .col");
  return order == "row";
}

// Without the trailing ones that the header assumes: B like A, and C like D.
std::vector<std::string> takeFormatArguments(Lowering& lowering, const Formats& formats) {
  const bool saturates = formats.result.type == "s32" && lowering.take("satfinite");
  std::vector<std::string> names{tensorName(saturates ? "SaturatedS32" : formats.result.name),
                                 tensorName(formats.left.name)};
  if (formats.left.bits == 1) names.back() += takeCountsAnd(lowering) ? "And" : "Xor";
  const bool addendDiffers = &formats.addend != &formats.result;
  if (addendDiffers || &formats.right != &formats.left) names.push_back(tensorName(formats.right.name));
  if (addendDiffers) names.push_back(tensorName(formats.addend.name));
  return names;
}

// The instruction as a call, for matrices of this shape of which A has one in `thinning` elements stored.
std::string assignProduct(Lowering& lowering, std::string_view function, const std::vector<std::string>& parameters,
                          const Formats& formats, Shape shape, std::size_t thinning = 1) {
  const auto& operands = lowering.operands(thinning == 1 ? 4 : 6);
  const auto read = [&](std::size_t index, const Format& format, std::size_t elements) {
    return lowering.readVector(operands[index], format.wordType, format.registersFor(elements));
  };
  std::vector<std::string> arguments{read(1, formats.left, shape.rows * shape.depth / thinning),
                                     read(2, formats.right, shape.depth * shape.columns),
                                     read(3, formats.addend, shape.rows * shape.columns)};
  for (std::size_t index = 4; index < operands.size(); ++index) {
    arguments.push_back(lowering.read(operands[index], "b32"));
  }
  return lowering.write(operands[0], formats.result.registersFor(shape.rows * shape.columns)) + " = " +
         call(function, parameters, arguments);
}

std::string lowerQuadPairs(Lowering& lowering, const Formats& formats, bool leftByRows, bool rightByRows) {
  if (formats.result.bits < formats.addend.bits) throw Refusal("mma.m8n8k4 cannot add .f32 into .f16");
  const auto major = [](bool byRows) { return qualified(byRows ? "Major::kRow" : "Major::kCol"); };
  lowering.needHeader("mma_quad_pairs");
  // Four products of 8x8x4 take as many registers as one of 16x16x8.
  return assignProduct(
      lowering, "mmaQuadPairs",
      {major(leftByRows), major(rightByRows), tensorName(formats.result.name), tensorName(formats.addend.name)},
      formats, {16, 16, 8});
}

std::string lowerMma(Lowering& lowering) {
  const auto sparsity = lowering.takeOneOf({"sp", "sp::ordered_metadata"});
  const Formats formats = takeFormats(lowering);
  const Shape shape = takeShape(lowering, sparsity ? formats.left.sparseShapes : formats.left.denseShapes);
  const bool leftByRows = takeByRows(lowering);
  const bool rightByRows = takeByRows(lowering);
  if (formats.left.type == "f16" && shape.rows == 8) return lowerQuadPairs(lowering, formats, leftByRows, rightByRows);
  if (!leftByRows || rightByRows) throw Refusal("this shape of mma exists only as .row.col");
  if (formats.left.type == "f64") lowering.take("rn");
  if (formats.left.partners == "e4m3 e5m2") lowering.take("kind::f8f6f4");

  std::vector<std::string> parameters = takeFormatArguments(lowering, formats);
  parameters.insert(parameters.begin(), shape.text());
  lowering.needHeader("mma");
  if (!sparsity) return assignProduct(lowering, "mma", parameters, formats, shape);
  parameters.insert(parameters.begin(), qualified(sparsity == "sp" ? "Metadata::kAnyOrder" : "Metadata::kOrdered"));
  return assignProduct(lowering, "mmaSparse", parameters, formats, shape, 2);
}

std::string wmmaName(std::string_view name) { return qualified(fmt::format("wmma::{}", name)); }

// Fragments of A and B have 16 halves whatever their shape.
std::size_t operandRegisters(const Format& format, std::size_t elements) {
  return format.registersFor(format.type == "f16" ? 16 * kWarpLanes : elements);
}

std::string lowerFragmentProduct(Lowering& lowering) {
  const Formats formats = takeFormats(lowering);
  const Format& format = formats.left;
  if (&format != &formats.right) throw Refusal("A and B must have the same type");
  const Shape shape = takeShape(lowering, format.fragmentShapes);
  takeByRows(lowering);
  takeByRows(lowering);
  std::vector<std::string> parameters{shape.text(), wmmaName(formats.result.type), wmmaName(format.type),
                                      wmmaName(formats.addend.type)};
  if (format.type == "f64") lowering.take("rn");
  if (format.bits == 1 && takeCountsAnd(lowering)) parameters.push_back(wmmaName("kAndPopc"));
  if (format.bits != 1 && format.sums == "s32" && lowering.take("satfinite")) {
    parameters.push_back(wmmaName("kSatfinite"));
  }
  const auto& operands = lowering.operands(4);
  const std::size_t sums = shape.rows * shape.columns;
  return lowering.write(operands[0], formats.result.registersFor(sums)) + " = " +
         call("wmma::mma", parameters,
              {lowering.readVector(operands[1], format.wordType, operandRegisters(format, shape.rows * shape.depth)),
               lowering.readVector(operands[2], format.wordType, operandRegisters(format, shape.depth * shape.columns)),
               lowering.readVector(operands[3], formats.addend.wordType, formats.addend.registersFor(sums))});
}

std::string lowerFragmentMove(Lowering& lowering) {
  const bool stores = lowering.take("store");
  const auto matrix = stores ? lowering.takeOneOf({"d"}) : lowering.takeOneOf({"a", "b", "c"});
  const std::vector<std::string> types = lowering.takeTypes();
  if (!matrix || types.size() != 1 || stores == lowering.take("load")) {
    throw Refusal("wmma must be .load.a, .load.b, .load.c or .store.d with one type, or .mma");
  }
  const Format& format = formatOf(types[0]);
  const bool isSum = stores || matrix == "c";
  if (isSum ? !isListed(format.type, "f16 f32 f64 s32") : format.sums.empty()) {
    throw Refusal(fmt::format("the matrix .{} cannot have the type .{}", *matrix, format.type));
  }
  const Shape shape = takeShape(lowering, format.fragmentShapes);
  const std::size_t rows = matrix == "b" ? shape.depth : shape.rows;
  const std::size_t columns = matrix == "a" ? shape.depth : shape.columns;
  const std::size_t count = isSum ? format.registersFor(rows * columns) : operandRegisters(format, rows * columns);
  const bool byRows = takeByRows(lowering);
  const auto& operands = lowering.operands(lowering.operands().size() == 2 ? 2 : 3);
  const std::string address = lowering.address(operands[stores ? 0 : 1], lowering.takeSpace());
  const std::string stride =
      operands.size() == 3 ? lowering.read(operands[2], "u32") : std::to_string(byRows ? columns : rows);
  const std::string order = wmmaName(byRows ? "row" : "col");
  if (stores) {
    return call("wmma::store", {shape.text(), order, wmmaName(format.type)},
                {address, lowering.readVector(operands[1], format.wordType, count), stride});
  }
  return lowering.write(operands[0], count) + " = " +
         call("wmma::load", {shape.text(), wmmaName(*matrix), order, wmmaName(format.type)}, {address, stride});
}

std::string lowerMatrixMove(Lowering& lowering) {
  const std::string& opcode = lowering.opcode();
  if (!lowering.take("m8n8") || lowering.takeTypes() != std::vector<std::string>{"b16"}) {
    throw Refusal(opcode + " is supported only as .m8n8 on .b16");
  }
  const bool transposed = lowering.take("trans");
  const auto& operands = lowering.operands(2);
  lowering.needHeader("matrix_move");
  if (opcode == "movmatrix") {
    if (!transposed) throw Refusal("movmatrix needs .trans");
    return lowering.write(operands[0]) + " = " + call(opcode, {}, {lowering.read(operands[1], "b32")});
  }

  const auto matrices = lowering.takeOneOf({"x1", "x2", "x4"});
  if (!matrices) throw Refusal(opcode + " needs .x1, .x2 or .x4");
  std::vector<std::string> parameters{matrices->substr(1)};
  const std::size_t count = std::stoul(parameters[0]);
  if (transposed) parameters.push_back(qualified("kTransposed"));
  const std::string space = lowering.takeSpace();
  if (space != "shared" && space != "generic") throw Refusal(opcode + " works on shared memory only");
  if (opcode == "stmatrix") {
    return call(opcode, parameters,
                {lowering.address(operands[0], space), lowering.readVector(operands[1], "b32", count)});
  }
  return lowering.write(operands[0], count) + " = " + call(opcode, parameters, {lowering.address(operands[1], space)});
}

}  // namespace

std::string lowerMatrix(Lowering& lowering) {
  lowering.take("sync");
  lowering.take("aligned");
  lowering.needWarp();
  if (lowering.opcode() == "wmma") {
    lowering.needHeader("wmma");
    return lowering.take("mma") ? lowerFragmentProduct(lowering) : lowerFragmentMove(lowering);
  }
  return lowering.opcode() == "mma" ? lowerMma(lowering) : lowerMatrixMove(lowering);
}

}  // namespace hipshift::ptx

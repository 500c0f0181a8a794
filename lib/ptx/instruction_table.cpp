#include "ptx/instruction_table.h"

namespace hipshift::ptx {
namespace {

constexpr std::string_view kNarrowInts = "u16 u32 s16 s32";
constexpr std::string_view kWideInts = "u32 u64 s32 s64";
constexpr std::string_view kValues = "ints bits f32 f64";
constexpr std::string_view kInMemory = "ints bits u8 s8 b8 b128 f32 f64";
constexpr std::string_view kCompared = "ints bits f32 f64 halves";
constexpr std::string_view kAtomicTypes = "bits u32 u64 s32 s64 f32 f64 halves";

#define HIPSHIFT_COMPARISON "eq|ne|lt|le|gt|ge|lo|ls|hi|hs|equ|neu|ltu|leu|gtu|geu|num|nan ftz?"
#define HIPSHIFT_ORDER "relaxed|acquire|release|acq_rel? cta|cluster|gpu|sys?"

constexpr std::string_view kPartialBarrier =
    "a barrier with a thread count hangs if some threads reach it without a count";

// NOLINTNEXTLINE(modernize-avoid-c-arrays): the rows give the size.
constexpr Form kForms[] = {
    {"add", "ints", "", "d = 0 0", "integer", "add"},
    {"add", "s32", "sat", "d = 0 0", "integer", "addSat"},
    {"sub", "ints", "", "d = 0 0", "integer", "sub"},
    {"sub", "s32", "sat", "d = 0 0", "integer", "subSat"},
    {"mul", "ints", "lo|hi", "d = 0 0", "integer", "mul"},
    {"mul", kNarrowInts, "wide", "d = 0 0", "integer", "mulWide"},
    {"mad", "ints", "lo|hi", "d = 0 0 0", "integer", "mad"},
    {"mad", kNarrowInts, "wide", "d = 0 0 wide", "integer", "madWide"},
    {"mad", "s32", "hi sat", "d = 0 0 0", "integer", "madHiSat"},
    {"mul24", "u32 s32", "lo|hi", "d = 0 0", "integer", "mul24"},
    {"mad24", "u32 s32", "lo|hi sat?", "d = 0 0 0", "integer", "mad24"},
    {"sad", "ints", "", "d = 0 0 0", "integer", "sad"},
    {"div", "ints", "", "d = 0 0", "integer", "divide"},
    {"rem", "ints", "", "d = 0 0", "integer", "rem"},
    {"abs", "s16 s32 s64", "", "d = 0", "integer", "absolute"},
    {"neg", "s16 s32 s64", "", "d = 0", "integer", "neg"},
    {"min", "ints", "relu?", "d = 0 0", "integer", "minimum"},
    {"max", "ints", "relu?", "d = 0 0", "integer", "maximum"},
    {"dp4a", "u32 s32 / u32 s32", "", "d = 0 1 u32", "integer", "dp4a"},
    {"dp2a", "u32 s32 / u32 s32", "lo|hi", "d = 0 1 u32", "integer", "dp2a"},

    {"add", kWideInts, "cc", "d = 0 0", "carry", "addCc"},
    {"addc", kWideInts, "cc?", "d = 0 0", "carry", "addc"},
    {"sub", kWideInts, "cc", "d = 0 0", "carry", "subCc"},
    {"subc", kWideInts, "cc?", "d = 0 0", "carry", "subc"},
    {"mad", kWideInts, "lo|hi cc", "d = 0 0 0", "carry", "madCc"},
    {"madc", kWideInts, "lo|hi cc?", "d = 0 0 0", "carry", "madc"},

    {"and", "bits pred", "", "d = 0 0", "bits", "bitAnd"},
    {"or", "bits pred", "", "d = 0 0", "bits", "bitOr"},
    {"xor", "bits pred", "", "d = 0 0", "bits", "bitXor"},
    {"not", "bits pred", "", "d = 0", "bits", "bitNot"},
    {"cnot", "bits", "", "d = 0", "bits", "cnot"},
    {"lop3", "b32", "", "d = 0 0 0 u32", "bits", "lop3"},
    {"lop3", "b32", "and|or", "d|p = 0 0 0 u32 pred", "bits", "lop3AndTest"},
    {"shl", "bits", "", "d = 0 u32", "bits", "shl"},
    {"shr", "bits ints", "", "d = 0 u32", "bits", "shr"},
    {"shf", "b32", "l clamp|wrap", "d = 0 0 u32", "bits", "shfLeft"},
    {"shf", "b32", "r clamp|wrap", "d = 0 0 u32", "bits", "shfRight"},
    {"popc", "b32 b64", "", "d = 0", "bits", "popc"},
    {"clz", "b32 b64", "", "d = 0", "bits", "clz"},
    {"bfind", kWideInts, "shiftamt?", "d = 0", "bits", "bfind"},
    {"fns", "b32", "", "d = 0 u32 s32", "bits", "fns"},
    {"brev", "b32 b64", "", "d = 0", "bits", "brev"},
    {"bfe", kWideInts, "", "d = 0 u32 u32", "bits", "bfe"},
    {"bfi", "b32 b64", "", "d = 0 0 u32 u32", "bits", "bfi"},
    {"szext", "u32 s32", "clamp|wrap", "d = 0 u32", "bits", "szext"},
    {"bmsk", "b32", "clamp|wrap", "d = u32 u32", "bits", "bmsk"},
    {"prmt", "b32", "f4e|b4e|rc8|ecl|ecr|rc16?", "d = 0 0 0", "bits", "prmt"},

    {"setp", kCompared, HIPSHIFT_COMPARISON, "d = 0 0", "compare", "setp"},
    {"setp", kCompared, HIPSHIFT_COMPARISON " and|or|xor", "d = 0 0 pred", "compare", "setp"},
    {"setp", kCompared, HIPSHIFT_COMPARISON, "d|p = 0 0", "compare", "setpPair"},
    {"setp", kCompared, HIPSHIFT_COMPARISON " and|or|xor", "d|p = 0 0 pred", "compare", "setpPair"},
    {"set", "u16 s16 u32 s32 f32 halves / ints bits f32 f64 halves", HIPSHIFT_COMPARISON, "d = 1 1", "compare", "set"},
    {"set", "u16 s16 u32 s32 f32 halves / ints bits f32 f64 halves", HIPSHIFT_COMPARISON " and|or|xor", "d = 1 1 pred",
     "compare", "set"},
    {"selp", kValues, "", "d = 0 0 pred", "compare", "selp"},
    {"slct", "ints bits f32 f64 / s32 f32", "ftz?", "d = 0 0 1", "compare", "slct"},
    {"testp", "f32 f64", "finite|infinite|number|notanumber|normal|subnormal", "d = 0", "compare", "testp"},

    {"add", "f32 f64 halves", "rn|rz|rm|rp? ftz? sat?", "d = 0 0", "float", "addFloat"},
    {"sub", "f32 f64 halves", "rn|rz|rm|rp? ftz? sat?", "d = 0 0", "float", "subFloat"},
    {"mul", "f32 f64 halves", "rn|rz|rm|rp? ftz? sat?", "d = 0 0", "float", "mulFloat"},
    {"fma", "halves", "rn ftz? sat|relu?", "d = 0 0 0", "float", "fmaFloat"},
    {"fma mad", "f32 f64", "rn|rz|rm|rp ftz? sat?", "d = 0 0 0", "float", "fmaFloat"},
    {"div", "f32 f64", "rn|rz|rm|rp|approx|full ftz?", "d = 0 0", "float", "divFloat"},
    {"rcp", "f32 f64", "rn|rz|rm|rp|approx ftz?", "d = 0", "float", "rcp"},
    {"sqrt", "f32 f64", "rn|rz|rm|rp|approx ftz?", "d = 0", "float", "squareRoot"},
    {"abs", "f32 f64 halves", "ftz?", "d = 0", "float", "absFloat"},
    {"neg", "f32 f64 halves", "ftz?", "d = 0", "float", "negFloat"},
    {"min", "f32 f64 halves", "ftz? NaN? xorsign? ~abs?", "d = 0 0", "float", "minFloat"},
    {"max", "f32 f64 halves", "ftz? NaN? xorsign? ~abs?", "d = 0 0", "float", "maxFloat"},
    {"copysign", "f32 f64", "", "d = 0 0", "float", "copySign"},

    {"rsqrt", "f32 f64", "approx ftz?", "d = 0", "approximate", "rsqrtApprox"},
    {"sin", "f32", "approx ftz?", "d = 0", "approximate", "sinApprox"},
    {"cos", "f32", "approx ftz?", "d = 0", "approximate", "cosApprox"},
    {"lg2", "f32", "approx ftz?", "d = 0", "approximate", "lg2Approx"},
    {"ex2", "f32 halves", "approx ftz?", "d = 0", "approximate", "ex2Approx"},
    {"tanh", "f32 halves", "approx", "d = 0", "approximate", "tanhApprox"},

    {"cvt", "ints u8 s8 / ints u8 s8", "sat?", "d = 1", "convert_integer", "cvtInteger"},
    {"cvt", "u16 s16 / s32", "pack sat", "d = 1 1", "convert_integer", "cvtPack"},
    {"cvt", "u2 s2 u4 s4 u8 s8 / s32 / b32", "pack sat", "d = 1 1 2", "convert_integer", "cvtPack"},
    {"cvt", "ints u8 s8 / f16 bf16 f32 f64", "rni|rzi|rmi|rpi ftz? ~sat?", "d = 1", "convert", "cvtToInteger"},
    {"cvt", "f16 bf16 f32 f64 / ints u8 s8", "rn|rz|rm|rp ftz? sat?", "d = 1", "convert", "cvtFromInteger"},
    {"cvt", "f16 bf16 f32 f64 / f16 bf16 f32 f64", "rn|rz|rm|rp|rni|rzi|rmi|rpi? ftz? sat|relu? satfinite?", "d = 1",
     "convert", "cvtFloat"},
    {"cvt", "f16x2 bf16x2 / f32", "rn|rz relu? satfinite?", "d = 1 1", "convert", "cvtPair"},
    {"cvt", "tf32 / f32", "rna|rn|rz relu? satfinite?", "d = 1", "convert", "cvtTf32"},
    {"cvt", "e4m3x2 e5m2x2 / f32", "rn satfinite relu?", "d = 1 1", "convert", "cvtToFp8"},
    {"cvt", "e4m3x2 e5m2x2 / f16x2", "rn satfinite relu?", "d = 1", "convert", "cvtToFp8"},
    {"cvt", "f16x2 / e4m3x2 e5m2x2", "rn relu?", "d = 1", "convert", "cvtFromFp8"},

    {"ld", kInMemory, "vN? ~weak|mmio? volatile|relaxed|acquire? cta|cluster|gpu|sys? ca|cg|cs|lu|cv? nc?", "d = []",
     "memory", "ld"},
    {"ldu", kInMemory, "vN?", "d = []", "memory", "ld"},
    {"st", kInMemory, "vN? ~weak|mmio? volatile|relaxed|release? cta|cluster|gpu|sys? wb|cg|cs|wt?", "[] 0", "memory",
     "st"},
    {"prefetch prefetchu", "", "~L1|L2?", "[]", "memory", "cacheHint"},
    {"applypriority discard", "", "~L2?", "[] hint", "memory", "cacheHint"},
    {"cvta", "u32 u64", "shared|global|local|const", "d = 0", "memory", "toGeneric"},
    {"cvta", "u32 u64", "to shared|global|local|const", "d = 0", "memory", "fromGeneric"},
    {"isspacep", "", "shared|global|local", "d = u64", "memory", "isspacep"},

    {"atom", kAtomicTypes, "vN? " HIPSHIFT_ORDER " and|or|xor|exch|add|inc|dec|min|max ~noftz?", "d = [] 0", "atomic",
     "atom"},
    {"atom", "bits", HIPSHIFT_ORDER " cas", "d = [] 0 0", "atomic", "atomCas"},
    {"red", kAtomicTypes, "vN? " HIPSHIFT_ORDER " and|or|xor|add|inc|dec|min|max ~noftz?", "[] 0", "atomic", "atom"},
    {"fence", "", "sc|acq_rel|acquire|release? cta|cluster|gpu|sys", "", "atomic", "fence"},
    {"membar", "", "cta|gl|sys", "", "atomic", "membar"},

    {"bar barrier", "", "~cta? sync ~aligned?", "hint", "barrier", "barSync"},
    {"bar barrier", "", "~cta? sync ~aligned?", "u32 u32", "named_barrier", "barArriveAndWait", kPartialBarrier},
    {"bar barrier", "", "~cta? arrive ~aligned?", "u32 u32", "named_barrier", "barArrive", kPartialBarrier},
    {"bar barrier", "u32", "~cta? red popc ~aligned?", "d = hint pred", "barrier", "barPopc"},
    {"bar barrier", "pred", "~cta? red and|or ~aligned?", "d = hint pred", "barrier", "barVote"},
    {"griddepcontrol", "", "~wait|launch_dependents", "", "barrier", "orderGrids"},
    {"nanosleep", "u32", "", "0", "barrier", "sleepFor"},
    {"trap brkpt", "", "", "", "barrier", "stopKernel"},

    {"bar", "", "warp sync", "u32", "warp", "barWarp"},
    {"activemask", "b32", "", "d =", "warp", "activeLanes"},
    {"shfl", "b32", "sync up|down|bfly|idx", "d = 0 0 0 0", "warp", "shfl"},
    {"shfl", "b32", "sync up|down|bfly|idx", "d|p = 0 0 0 0", "warp", "shflAndTest"},
    {"shfl", "b32", "up|down|bfly|idx", "d = 0 0 0", "warp", "shfl"},
    {"shfl", "b32", "up|down|bfly|idx", "d|p = 0 0 0", "warp", "shflAndTest"},
    {"vote", "pred", "sync all|any|uni", "d = pred u32", "warp", "vote"},
    {"vote", "pred", "all|any|uni", "d = pred", "warp", "vote"},
    {"vote", "b32", "sync ballot", "d = pred u32", "warp", "voteBallot"},
    {"vote", "b32", "ballot", "d = pred", "warp", "voteBallot"},
    {"match", "b32 b64", "sync any", "d = 0 u32", "warp", "matchAny"},
    {"match", "b32 b64", "sync all", "d = 0 u32", "warp", "matchAll"},
    {"match", "b32 b64", "sync all", "d|p = 0 u32", "warp", "matchAllAndTest"},
    {"redux", "u32 s32 b32", "sync add|min|max|and|or|xor", "d = 0 u32", "warp", "redux"},
    {"elect", "", "sync", "d|p = u32", "warp", "elect"},
};

#undef HIPSHIFT_COMPARISON
#undef HIPSHIFT_ORDER

}  // namespace

std::span<const Form> forms() { return kForms; }

}  // namespace hipshift::ptx

"""What the rule for vector initialisers must leave alone. The case vector-partial-initializers has what it changes."""

from support import ScratchTest

LOOKALIKES = """\
float4 full = {1, 2, 3, 4}, empty{}, made = make_float4(1, 2, 3, 4), table[] = {full, made};
float4 first(float4 a, std::vector<int> b = {1}) { return a; }
auto second() -> float4 { BODY }
struct Derived : float4 { int more; };
struct Bare : float4 { Bare() {} };
float4* pointer = {nullptr};
std::vector<float4> list{3};
std::pair<float4, Other> both{full};
other::float4 foreign{1};
half2 pair{raw};
nv_half2 copy = {pair};
template <class Value> void fill() { Value value{1}; }
void branch() { if (float4) {1;} }
float2 chosen = {
#if WIDE
  1
#endif
};
#ifdef __HIP_PLATFORM_AMD__
float4 broadcast{1.f};
#endif
"""


class VectorInitializersTest(ScratchTest):
    def translated(self, text):
        self.write("src/a.cu", text)
        self.hipshift("src", "-o", "out")
        return self.read("out/a.hip")

    def test_lookalikes_stay(self):
        self.assertIn(LOOKALIKES.replace("nv_half2", "__half2"), self.translated(LOOKALIKES))

    def test_a_type_of_the_programs_own_stays(self):
        text = "namespace own {\nstruct float3 { float3(float all); };\nfloat3 ones{1.f};\n}\n"
        self.assertIn(text, self.translated(text))

    def test_a_second_translation_changes_nothing(self):
        once = self.translated("void f(float x) { float4 a{x}, b = {1}, c = {.y = x}; int2 d[] = {1, 2, 3}; }\n")
        self.assertIn("a{hipshift::zeroFilled<float4>(x)}, b = {1, 0, 0, 0}", once)
        self.assertIn(once[once.index("void"):], self.translated(once))

    def test_generic_code_stays_in_a_program_without_vectors(self):
        text = "template <class T> __device__ T make(float x) { return T{x}; }\n"
        self.assertIn(text, self.translated(text))

    def test_a_qualified_type_has_its_keyword_in_both_places(self):
        text = "template <class T> __device__ void f(float4 v) { T::Type a{v.x}; }\n"
        self.assertIn("typename T::Type a{hipshift::firstOf<typename T::Type>(v.x)};", self.translated(text))

    def test_a_base_that_is_a_templates_parameter_may_be_a_vector(self):
        text = "template <class T> struct Unit : T { __device__ Unit() : T{1} {} };\nUnit<float2> unit();\n"
        self.assertIn("Unit : T { __device__ Unit() : T{hipshift::firstOf<T>(1)} {} };", self.translated(text))

    def test_an_alias_of_a_constrained_parameter_may_be_a_vector(self):
        text = "template <Addable T> using Same = T;\n__device__ void f(float x) { Same<float2> v{x}; }\n"
        self.assertIn("Same<float2> v{hipshift::firstOf<Same<float2>>(x)};", self.translated(text))

    def test_a_reference_that_would_dangle_does_not_compile(self):
        self.write("a.cu", """\
template <class T> __device__ float twice(float2 v) { T sum{v.x + v.x}; return sum; }
__global__ void kernel(float* out) { *out = twice<const float&>(float2{1, 2}); }
int main() {}
""")
        self.assertIn("would outlive its temporary", self.hipshift("run", "a.cu", "--simulate", status=2).stderr)

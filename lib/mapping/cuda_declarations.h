// What CUDA's own headers declare for a name, as tool/propose_mappings recorded it in mappings/cuda/.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hipshift {

struct CudaCall {
  std::string result;
  std::vector<std::string> parameters;
};

struct CudaField {
  std::string path;  // "res.linear.devPtr"; the part for an anonymous union is empty
  std::string type;  // empty for a nested structure or union, whose own fields follow
};

// A function, a structure or an enumeration; the other two lists are empty.
struct CudaDeclaration {
  std::vector<CudaCall> calls;  // one for each overload and each number of arguments
  std::vector<CudaField> fields;
  std::vector<std::string> enumerators;
};

// Whether the library of a built-in mapping file, such as mappings/cublas.json, is among those recorded.
bool hasCudaDeclarations(std::string_view mappingFile);

// Null if nothing is recorded for the name.
const CudaDeclaration* cudaDeclaration(std::string_view name);

}  // namespace hipshift

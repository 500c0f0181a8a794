// The note for a target on which <hipshift/tensor/target.h> uses no matrix cores.
#pragma once

#include "rules/rule_context.h"

namespace hipshift {

// `product` is a matrix product of CUDA's. A file gets one note, however many it has.
void notePortableProduct(RuleContext& context, const Token& product);

}  // namespace hipshift

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/assessment.h"

namespace hipshift {

// Safe as an element's content and inside a quoted attribute.
std::string htmlText(std::string_view text);

struct ShownFinding {
  const Finding* finding = nullptr;
  bool isAccepted = false;
};

std::string findingHtml(const ShownFinding& shown);

// Table rows of a file's CUDA beside its HIP. Each finding follows its line, whose id is ANCHOR-LINE. Long stretches
// without a change or a finding are left out.
std::string sideBySideRows(const CheckedFile& file, const std::vector<ShownFinding>& findings, std::string_view anchor);

}  // namespace hipshift

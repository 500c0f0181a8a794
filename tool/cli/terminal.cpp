#include "terminal.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

#include "report/progress_lines.h"

namespace hipshift {
namespace {

bool isCapableTerminal(std::FILE* stream) {
  const char* kind = std::getenv("TERM");
  return ::isatty(::fileno(stream)) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

}  // namespace

void put(std::FILE* stream, std::string_view text) { std::fwrite(text.data(), 1, text.size(), stream); }

bool showsColour(std::FILE* stream) { return isCapableTerminal(stream) && std::getenv("NO_COLOR") == nullptr; }

std::function<void(size_t, size_t)> progressBar() {
  if (!isCapableTerminal(stderr)) {
    return [lines = ProgressLines(std::chrono::steady_clock::now())](size_t done, size_t total) mutable {
      put(stderr, lines.advance(done, total, std::chrono::steady_clock::now()));
    };
  }
  return [](size_t done, size_t total) {
    constexpr size_t kWidth = 40;
    const size_t filled = done * kWidth / total;
    if (done > 1 && filled == (done - 1) * kWidth / total) return;
    put(stderr, fmt::format("\r[{:<{}}] {}/{}{}", std::string(filled, '='), kWidth, done, total,
                            done == total ? "\r\033[K" : ""));
  };
}

}  // namespace hipshift

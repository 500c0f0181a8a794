// nvcc checks less of a template than Clang does, so these two mistakes live on in real code.
#include <clang/Basic/DiagnosticSema.h>

#include "ast/unit.h"
#include "rules/unit_rules.h"

namespace hipshift {
namespace {

namespace tok = clang::tok;

class UncheckedTemplates {
 public:
  explicit UncheckedTemplates(Unit& unit) : unit_(unit), tokens_(unit.log().tokens) {}

  void run() {
    namespace diag = clang::diag;
    for (const ParseError& error : unit_.log().errors) {
      const bool isUndeclared =
          error.id == diag::err_undeclared_var_use || error.id == diag::err_undeclared_var_use_suggest;
      if (error.inInstantiation ||
          !(isUndeclared ? error.inTemplate : error.id == diag::err_member_decl_does_not_match))
        continue;
      const size_t name = std::ranges::find(tokens_, error.location, &ParsedToken::location) - tokens_.begin();
      if (isUndeclared) {
        deferLaunch(name);
      } else if (llvm::StringRef(error.message).contains("in namespace")) {
        defineInNamespace(name);
      }
    }
  }

 private:
  [[nodiscard]] bool is(size_t at, tok::TokenKind kind) const {
    return at < tokens_.size() && tokens_[at].kind == kind;
  }

  [[nodiscard]] std::optional<Extent> extentOf(size_t first, size_t last) const {
    if (last >= tokens_.size()) return std::nullopt;
    return unit_.extentOf({tokens_[first].location, tokens_[last].location}, tokens_[first].location);
  }

  // A launch of a kernel that does not exist. As a plain call, it is only looked up if the template is used.
  void deferLaunch(size_t name) {
    const FileId root = unit_.roots().front();
    const SourceTree& tree = unit_.tree();
    const auto place = name < tokens_.size() ? unit_.placeOfUse(tokens_[name].location) : std::nullopt;
    if (!is(name + 1, tok::lesslessless) || !place || tree.reaches().related[place->file].missesUserHeader ||
        tree.reaches().settings[root].usesTorch || unit_.isRepeatedParse())
      return;
    const auto isNamedElsewhere = [&](const ParsedToken& token) {
      return token.name == tokens_[name].name && !is(&token - tokens_.data() + 1, tok::lesslessless);
    };
    if (llvm::any_of(tokens_, isNamedElsewhere)) return;
    size_t last = name + 1;
    while (last < tokens_.size() && !is(last, tok::greatergreatergreater)) ++last;
    // Before the arguments, since `>> >` is longer in the file than in the parse.
    if (unit_.insertBefore(extentOf(last + 1, last + 1), ")"))
      unit_.insertBefore(extentOf(name + 1, name + 1), "HIPSHIFT_NO_SUCH_KERNEL(", "hipshift/language/leniencies.h");
  }

  // `template <class T> void a::f(T, int) {}` where a declares another f. To nvcc it is a new overload.
  void defineInNamespace(size_t name) {
    size_t qualifier = name;
    while (is(qualifier - 1, tok::coloncolon) && is(qualifier - 2, tok::identifier)) qualifier -= 2;
    size_t first = qualifier;
    while (first > 0 && !is(first - 1, tok::semi) && !is(first - 1, tok::r_brace) && !is(first - 1, tok::l_brace))
      --first;
    size_t last = name;
    for (int depth = 0; last < tokens_.size(); ++last) {
      depth += static_cast<int>(is(last, tok::l_brace)) - static_cast<int>(is(last, tok::r_brace));
      if (depth == 0 && (is(last, tok::r_brace) || is(last, tok::semi))) break;
    }
    if (qualifier == name || !is(first, tok::kw_template) || !is(last, tok::r_brace)) return;
    const auto whole = extentOf(first, last);
    const auto space = extentOf(qualifier, name - 2);
    if (whole && space && unit_.replace(extentOf(qualifier, name - 1), ""))
      unit_.wrap(whole, "namespace " + std::string(unit_.textOf(*space)) + " { ", " }");
  }

  Unit& unit_;
  const std::vector<ParsedToken>& tokens_;
};

}  // namespace

void mendUncheckedTemplates(Unit& unit) { UncheckedTemplates(unit).run(); }

}  // namespace hipshift

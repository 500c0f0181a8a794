#include "support/build_identity.h"

#include <link.h>

#include "support/files.h"

namespace hipshift {

// The linker's build ID is a hash of the whole program, and stands among its notes.
std::string buildIdentity() {
  std::string notes;
  ::dl_iterate_phdr(
      [](dl_phdr_info* program, size_t /*size*/, void* text) {
        for (int index = 0; index < program->dlpi_phnum; ++index) {
          const auto& segment = program->dlpi_phdr[index];
          if (segment.p_type != PT_NOTE) continue;
          static_cast<std::string*>(text)->append(reinterpret_cast<const char*>(program->dlpi_addr + segment.p_vaddr),
                                                  segment.p_memsz);
        }
        return 1;  // the program itself comes first
      },
      &notes);
  return contentHash(notes);
}

}  // namespace hipshift

#include "views/motifs/motif_view.hpp"

#include "views/motifs/scene.hpp"

namespace trellis::web {

std::unique_ptr<View> make_motif_view() {
    return tabbed_view<MotifScene>(ViewName::motifs, &Document::motifs,
                                   {"Logo", "Scan", "Library", "Pattern", "Fingerprint", "Discover"}, make_logo_tab(),
                                   make_scan_tab(), make_library_tab(), make_pattern_tab(), make_fingerprint_tab(),
                                   make_discover_tab());
}

}  // namespace trellis::web

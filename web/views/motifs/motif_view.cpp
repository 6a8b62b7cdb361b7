#include "views/motifs/motif_view.hpp"

#include "views/motifs/scene.hpp"

namespace trellis::web {

std::unique_ptr<View> make_motif_view() {
    return tabbed_view<MotifScene>(ViewName::motifs, &Document::motifs, {"Logo", "Scan"}, make_logo_tab(),
                                   make_scan_tab());
}

}  // namespace trellis::web

#include "views/chains/chain_view.hpp"

#include "views/chains/scene.hpp"

namespace trellis::web {

std::unique_ptr<View> make_chain_view() {
    return tabbed_view<ChainScene>(ViewName::chains, &Document::chains, {"One chain", "Two chains as a classifier"},
                                   make_chain_tab(), make_classify_tab());
}

}  // namespace trellis::web

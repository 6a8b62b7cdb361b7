#pragma once

#include "views/tabbed_view.hpp"

namespace trellis::web {

struct PredictScene {
    void update(const PredictDocument& /*document*/) {}
};

using PredictTabView = Tab<PredictScene>;

std::unique_ptr<PredictTabView> make_genes_tab();
// The tabs whose predictor is an ordinary HMM.
std::unique_ptr<PredictTabView> make_labelling_tab(PredictTab tab);

inline std::unique_ptr<View> make_predict_view() {
    return tabbed_view<PredictScene>(
        ViewName::predict, &Document::predict, {"Genes", "Topology", "Promoters", "Nucleosomes"}, make_genes_tab(),
        make_labelling_tab(PredictTab::topology), make_labelling_tab(PredictTab::promoters),
        make_labelling_tab(PredictTab::nucleosomes));
}

}  // namespace trellis::web

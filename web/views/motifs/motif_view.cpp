#include "views/motifs/motif_view.hpp"

#include "views/motifs/scene.hpp"

namespace trellis::web {
namespace {

class MotifView final : public View {
public:
    MotifView() {
        tabs_.push_back(make_logo_tab());
        tabs_.push_back(make_scan_tab());
    }

    void update(Frame& frame) override { scene_.update(frame.document.motifs); }

    void inputs(Frame& frame) override {
        example_picker(frame, ViewName::motifs);
        tab(frame).inputs(frame, scene_);
    }

    void picture(Frame& frame) override {
        frame.tabs(frame.document.motifs.tab, {"Logo", "Scan"});
        tab(frame).picture(frame, scene_);
    }

    void why(Frame& frame) override { tab(frame).why(frame, scene_); }

private:
    MotifTabView& tab(const Frame& frame) { return *tabs_[ui::index_of(frame.document.motifs.tab)]; }

    MotifScene scene_;
    std::vector<std::unique_ptr<MotifTabView>> tabs_;
};

}  // namespace

std::unique_ptr<View> make_motif_view() { return std::make_unique<MotifView>(); }

}  // namespace trellis::web

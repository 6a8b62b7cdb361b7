#include "views/hmm/hmm_view.hpp"

#include <cmath>

#include "api/models.hpp"
#include "platform/page.hpp"
#include "state/model_edits.hpp"
#include "views/hmm/scene.hpp"

namespace trellis::web {
namespace {

class HmmView final : public View {
public:
    HmmView() { tabs_.push_back(make_decode_tab()); }

    void update(Frame& frame) override { scene_.update(frame.document.hmm); }

    void inputs(Frame& frame) override {
        example_picker(frame, ViewName::hmm);
        tab(frame).inputs(frame, scene_);
        const std::string alphabet =
            scene_.hmm() != nullptr ? scene_.hmm()->alphabet.description() : "the model's alphabet";
        input_box(frame, "Sequence", Slot::hmm_sequences, "FASTA or bare symbols, in " + alphabet, 4);
        if (const DecodeOverview* overview = scene_.overview.latest()) {
            record_picker(frame, overview->records, frame.document.hmm.record);
            ui::notes(overview->notes);
        }
        model_inputs(frame);
        input_box(frame, "Known labels", Slot::hmm_labels, "Optional: BED, or one state or label per position", 2);
    }

    void picture(Frame& frame) override { tab(frame).picture(frame, scene_); }

    void why(Frame& frame) override { tab(frame).why(frame, scene_); }

private:
    HmmTabView& tab(const Frame& frame) { return *tabs_[ui::index_of(frame.document.hmm.tab)]; }

    void model_inputs(Frame& frame) {
        const float right = ImGui::GetCursorPosX() + ui::available_width();
        ui::heading("Model");
        ImGui::SameLine(right - ui::button_width("Open…"));
        ui::space(-3);
        if (ui::button("Open…##model", ui::Look::quiet)) call_page("chooseFiles", Slot::hmm_model);
        const ui::Names built_in = built_in_models();
        const auto current =
            static_cast<std::size_t>(std::ranges::find(built_in, frame.document.hmm.model.example) - built_in.begin());
        ui::Names names = built_in;
        if (current == names.size())
            names.push_back(frame.document.hmm.model.name.contains('.') ? frame.document.hmm.model.name : "your model");
        ui::space(-5);
        if (const auto picked = ui::dropdown("Built-in model", names, current, ui::available_width());
            picked && *picked < built_in.size()) {
            frame.edit("choose a model", [name = built_in[*picked]](Document& document) {
                document.hmm.model = Input::of_example(name);
            });
        }
        const Hmm* hmm = scene_.hmm();
        if (hmm == nullptr || hmm->states.empty()) return;
        ui::hint(hmm->description);
        const State state = scene_.state.value_or(0);
        if (const auto picked = ui::segmented("State", hmm->state_names(), state))
            scene_.state = static_cast<State>(*picked);
        ui::hint("Change a probability, and the rest of its row follows.");
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {6, 3});
        sliders(frame, {Row::Kind::transitions, state}, hmm->states[state].name + " → ");
        sliders(frame, {Row::Kind::emissions, state}, "emits ");
        ImGui::PopStyleVar();
    }

    void sliders(Frame& frame, Row row, const std::string& prefix) {
        constexpr std::size_t most = 20;
        constexpr float name_width = 72;
        constexpr float field_width = 76;
        std::size_t entry = 0;
        for_each_entry(*scene_.hmm(), row, [&](double probability, std::string_view outcome) {
            const std::size_t index = entry++;
            if (index >= most) return;
            const std::string label = prefix + std::string(outcome);
            const float left = ImGui::GetCursorPosX();
            const float slider_width = ui::available_width() - name_width - field_width - 6;
            ui::inline_label(fitted(label, Face::body, name_width - 2), ink::text);
            ImGui::SameLine(left + name_width);
            // A transition that fell to 0 would vanish from under the pointer.
            const double lowest = row.kind == Row::Kind::transitions ? 0.01 : 0;
            std::optional<double> chosen =
                ui::slider(label + " slider", probability, 0, 1, slider_width).transform([&](double value) {
                    return std::clamp(std::round(value * 100) / 100, lowest, 1 - lowest);
                });
            ImGui::SameLine();
            const auto typed =
                ui::number_field(label, ui::editable(probability), {lowest * 1e-12, 1 - lowest * 1e-12}, field_width);
            if (typed) chosen = typed;
            if (chosen)
                scene_.edit_model(frame, "change " + label,
                                  [=](Hmm& hmm) { set_keeping_sum(hmm, row, index, *chosen); });
        });
    }

    HmmScene scene_;
    std::vector<std::unique_ptr<HmmTabView>> tabs_;
};

}  // namespace

std::unique_ptr<View> make_hmm_view() { return std::make_unique<HmmView>(); }

}  // namespace trellis::web

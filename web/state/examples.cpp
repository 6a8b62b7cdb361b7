#include "state/examples.hpp"

namespace trellis::web {
namespace {

Input built_in(const std::string& name) { return Input::of_example(name); }

Example example(std::string title, HmmDocument part) {
    return {std::move(title), ViewName::hmm, [part](Document& document) { document.hmm = part; },
            [part](const Document& document) {
                return document.hmm.model == part.model && document.hmm.sequences == part.sequences;
            }};
}

Example example(std::string title, MotifDocument part) {
    return {std::move(title), ViewName::motifs, [part](Document& document) { document.motifs = part; },
            [part](const Document& document) {
                return document.motifs.motifs == part.motifs && document.motifs.sequences == part.sequences;
            }};
}

}  // namespace

std::span<const Example> examples() {
    static const std::vector<Example> all = {
        example("Dishonest casino, 300 rolls", HmmDocument{.model = built_in("casino"),
                                                           .sequences = built_in("casino-rolls"),
                                                           .known_labels = built_in("casino-dice")}),
        example("Weather from an umbrella",
                HmmDocument{.model = built_in("umbrella"), .sequences = built_in("umbrella-days")}),
        example("CpG islands, textbook model", HmmDocument{.model = built_in("cpg"),
                                                           .sequences = built_in("chr16"),
                                                           .known_labels = built_in("chr16-islands")}),
        example("CAP binding sites",
                MotifDocument{.motifs = built_in("cap-sites"), .sequences = built_in("cap-promoters")}),
        example("Five sites, by hand", MotifDocument{.motifs = built_in("five-sites"),
                                                     .background = "motif",
                                                     .pseudocount = 0,
                                                     .logo = {.correction = false},
                                                     .sequences = built_in("five-sites-target"),
                                                     .threshold = 0}),
        example("CAP helix-turn-helix (protein)",
                MotifDocument{.motifs = built_in("cap-hth"), .sequences = built_in("cap-hth")}),
    };
    return all;
}

Document first_document() {
    Document document;
    for (std::size_t i = examples().size(); i-- > 0;) examples()[i].apply(document);
    return document;
}

}  // namespace trellis::web

#include "motif/fingerprint.hpp"
#include "support.hpp"

namespace trellis::test {
namespace {

std::string converted(const Input& motifs, MotifFormat format) {
    return output_of(MotifsRequest{{motifs}, {}, {}, {}, false, format});
}

TEST_CASE("each motif format reads back equal") {
    using enum MotifFormat;
    for (const char* name : {"cap-sites", "cap-hth", "jaspar-sample"}) {
        const std::vector<MotifData> original = result_of(MotifsRequest{{example(name)}}).motifs;
        for (const MotifFormat format : {jaspar, meme, transfac, homer, counts, counts_by_position, probabilities,
                                         probabilities_by_position, sites}) {
            if ((format == sites && original.size() > 1) ||
                (format == homer && original[0].alphabet == AlphabetKind::protein))
                continue;
            CAPTURE(name, name_of(format));
            const std::vector<MotifData> read =
                result_of(MotifsRequest{{text(converted(example(name), format))}}).motifs;
            REQUIRE(read.size() == original.size());
            const Motif before = original.back().motif();
            const Motif after = read.back().motif();
            REQUIRE(after.width() == before.width());
            double largest = 0;
            for (std::size_t i = 0; i < before.counts.cells().size(); ++i) {
                const std::size_t position = i / before.counts.columns();
                if (before.total(position) > 0)
                    largest = std::max(largest, std::abs(after.counts.cells()[i] / after.total(position) -
                                                         before.counts.cells()[i] / before.total(position)));
            }
            CHECK(largest < 1e-5);
            if (format == jaspar || format == transfac)
                CHECK((read.back().counts == original.back().counts && read.back().id == original.back().id));
        }
    }
    const std::string matrix = ">m\nA [ 4 0 0 ]\nC [ 0 3 0 ]\nG [ 0 0 4 ]\nT [ 0 1 0 ]\n";
    CHECK(converted(text(converted(text(matrix), sites)), counts) == converted(text(matrix), counts));
}

TEST_CASE("reverse complement, trimming and consensus") {
    CHECK(output_of(MotifsRequest{{text("AC-\nACG")}, {}, {}, {}, true, MotifFormat::sites}) ==
          ">in_1\n-GT\n>in_2\nCGT\n");
    CHECK(output_of(MotifsRequest{{text("AGAT\nCGCA\nGGAC\nTGCG")}, {}, {}, 0.5, false, MotifFormat::consensus}) ==
          "GM\n");
    CHECK_THROWS_WITH(result_of(MotifsRequest{{text("ACG")}, 0}), ContainsSubstring("within 1 to 3"));
}

TEST_CASE("a cut and turned motif is named, with its offset and strand") {
    const Input query =
        text(output_of(MotifsRequest{{example("jaspar-sample"), "RREB1"}, 3, 18, {}, true, MotifFormat::meme}));
    const SimilarMotif best = result_of(CompareRequest{{query}, example("jaspar-sample")}).matches.at(0).at(0);
    CHECK((best.motif.name == "RREB1" && best.minus && best.offset == 2 && best.overlap == 16));
    CHECK(best.correlation == near(1, 1e-6));
    CHECK(best.similarity == near(16.0 / 20, 1e-6));
}

TEST_CASE("a fingerprint's best placement is the best of all") {
    for (std::size_t seed = 0; seed < 20; ++seed) {
        Random random(seed);
        ScoreMatrix scores{{9, 4}};
        for (double& bits : scores.bits.cells()) bits = 4 * random.uniform() - 2;
        const Fingerprint fingerprint(scores, {{0, 2}, {3, 6}, {8, 9}});
        const std::vector<Symbol> sequence = random_codes(random, 6 + seed, 4);
        double best = log_zero;
        double placements = 0;
        for (std::size_t a = 0; a < sequence.size(); ++a) {
            for (std::size_t b = a + 2; b < sequence.size(); ++b) {
                for (std::size_t c = b + 3; c < sequence.size(); ++c, ++placements) {
                    best = std::max(
                        best, fingerprint.joined().score(std::array{sequence[a], sequence[a + 1], sequence[b],
                                                                    sequence[b + 1], sequence[b + 2], sequence[c]}));
                }
            }
        }
        const Fingerprint::Match match = fingerprint.best_match(sequence).value_or(Fingerprint::Match{});
        CHECK(match.score == near(best));
        CHECK(match.scores.at(0) + match.scores[1] + match.scores[2] == near(best));
        CHECK(fingerprint.placements(sequence.size()) == near(placements));
    }
}

TEST_CASE("the globin fingerprint finds globins, and not random proteins") {
    Random random(1);
    const Alphabet& protein = Alphabet::standard(AlphabetKind::protein);
    std::string sequences(example("globins").content());
    sequences += ">random unknown\n" + repeated("X", 200) + "\n";
    for (int i = 0; i < 100; ++i) sequences += ">random\n" + protein.spell(random_codes(random, 200, 20)) + "\n";
    const FingerprintResult result =
        result_of(FingerprintRequest{{example("globin-alignment")}, {.evalue = 0.05}, text(sequences)});
    CHECK(result.blocks.size() >= 3);
    CHECK(result.hits.size() == 45);
    CHECK(!std::ranges::contains(result.hits, "random", &FingerprintHit::sequence));
}

TEST_CASE("log-odds logos hang depleted letters below the axis") {
    const LogoColumn column =
        result_of(LogoRequest{{text("ACG\nACG\nACG\nATG")}, {.units = LogoUnits::log_odds, .pseudocount = 4}})
            .columns.at(1);
    CHECK(column.letters == "AGTC");
    CHECK((column.heights[0] == near(-1) && column.heights[3] == near(1)));
}

}  // namespace
}  // namespace trellis::test

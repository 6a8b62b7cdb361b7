// The chain of trust: all paths enumerated → the plain recurrence in logarithms → every faster way.

#include "hmm/counter.hpp"
#include "profile/as_hmm.hpp"
#include "profile/building.hpp"
#include "support.hpp"

namespace trellis::test {
namespace {

using Arithmetic = DecoderTuning::Arithmetic;

struct Outcome {
    double forward = 0;
    double backward = 0;
    double viterbi = 0;
    std::optional<std::size_t> impossible_at;
    Path path;
    std::vector<double> posteriors;
    std::vector<double> counts;  // transitions as [to][from], then emissions as [code][state]
};

Outcome by_decoder(const CompiledHmm& hmm, const PagedArray& sequence, DecoderTuning tuning) {
    Decoder decoder(hmm, tuning);
    Outcome outcome;
    const Decoding decoding =
        decode(decoder, sequence, {.keep_path = true, .on_posteriors = [&](const PosteriorBlock& block) {
                                       for (std::size_t i = 0; i < block.range().size(); ++i) {
                                           for (const double posterior : block.by_label()[i].first(hmm.labels.size()))
                                               outcome.posteriors.push_back(posterior);
                                       }
                                   }});
    outcome.impossible_at = decoding.impossible_at;
    CHECK(decoder.run(Pass::forward, sequence).impossible_at == decoding.impossible_at);
    if (outcome.impossible_at) return outcome;
    outcome.forward = decoding.forward.log_probability;
    outcome.backward = decoding.backward.log_probability;
    outcome.viterbi = decoding.viterbi.checkpoints.log_probability;
    outcome.path = decoding.viterbi.path.slice(0, sequence.size());
    Counts counts(hmm);
    CHECK(Counter(hmm, 1, tuning).observe(sequence, &counts).log_probability == within(outcome.forward, 1e-9));
    outcome.counts.resize(hmm.nodes() * hmm.nodes());
    for (std::size_t to = 0; to < hmm.nodes(); ++to) {
        for (std::size_t edge = 0; edge < counts.transitions[to].size(); ++edge)
            outcome.counts[to * hmm.nodes() + hmm.forward.into[to][edge].source] = counts.transitions[to][edge];
    }
    outcome.counts.insert(outcome.counts.end(), counts.emissions.cells().begin(), counts.emissions.cells().end());
    return outcome;
}

Outcome by_enumeration(const CompiledHmm& hmm, std::span<const Symbol> sequence,
                       const std::vector<EnumeratedPath>& paths) {
    double total = 0;
    double best = 0;
    for (const EnumeratedPath& path : paths) {
        total += path.probability;
        best = std::max(best, path.probability);
    }
    Outcome outcome{std::log(total), std::log(total), std::log(best)};
    outcome.posteriors.resize(sequence.size() * hmm.labels.size());
    outcome.counts.resize(hmm.nodes() * hmm.nodes() + hmm.emitters.size() * hmm.states());
    for (const auto& [states, probability] : paths) {
        const Path emitting = emitting_part(hmm.model, states);
        for (std::size_t i = 0; i < sequence.size(); ++i) {
            outcome.posteriors[i * hmm.labels.size() + hmm.label_of[emitting[i]]] += probability / total;
            outcome.counts[hmm.nodes() * hmm.nodes() + sequence[i] * hmm.states() + emitting[i]] += probability / total;
        }
        for (std::size_t i = 0; i <= states.size(); ++i) {
            outcome.counts[(i < states.size() ? states[i] : hmm.states()) * hmm.nodes() +
                           (i > 0 ? states[i - 1] : hmm.states())] += probability / total;
        }
        // Of tied paths, the one whose states are listed first, reading from the end.
        const bool earlier =
            outcome.path.empty() || std::lexicographical_compare(emitting.rbegin(), emitting.rend(),
                                                                 outcome.path.rbegin(), outcome.path.rend());
        if (probability > best * (1 - 1e-10) && earlier) outcome.path = emitting;
    }
    return outcome;
}

double largest_difference(const std::vector<double>& a, const std::vector<double>& b) {
    REQUIRE(a.size() == b.size());
    double largest = 0;
    for (std::size_t i = 0; i < a.size(); ++i)
        largest = std::isnan(a[i] - b[i]) ? 1 : std::max(largest, std::abs(a[i] - b[i]));
    return largest;
}

void check_same(const Outcome& found, const Outcome& expected) {
    REQUIRE(found.impossible_at == expected.impossible_at);
    CHECK(found.forward == within(expected.forward, 1e-9));
    CHECK(found.backward == within(expected.backward, 1e-9));
    CHECK(found.viterbi == within(expected.viterbi, 1e-9));
    CHECK(found.path == expected.path);
    CHECK(largest_difference(found.posteriors, expected.posteriors) < 1e-10);
    CHECK(largest_difference(found.counts, expected.counts) < 1e-8);
}

TEST_CASE("small random models agree with the enumeration of all paths") {
    std::size_t possible = 0;
    for (std::size_t seed = 0; seed < 300; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        const Alphabet alphabet = seed % 3 == 0 ? Alphabet::standard(AlphabetKind::dna) : Alphabet::of_letters("xyz");
        Hmm model = random_model(random, 1 + random.below(4), alphabet, 0.3, seed % 2 == 1, seed % 4 >= 2);
        for (const Row row : rows_of(model)) {
            if (seed % 5 != 0) break;  // equal probabilities make ties
            for_each_entry(model, row,
                           [](double& probability, std::string_view) { probability = probability > 0 ? 1 : 0; });
            normalise(model, row);
        }
        const CompiledHmm hmm(model);
        const std::vector<Symbol> sequence = random_codes(random, 1 + random.below(5), alphabet.code_count());
        const std::vector<EnumeratedPath> paths = enumerate_paths(model, sequence);
        possible += paths.empty() ? 0 : 1;
        for (const Arithmetic arithmetic : {Arithmetic::logarithms, Arithmetic::sparse, Arithmetic::dense}) {
            const Outcome found = by_decoder(hmm, paged(sequence), {arithmetic, best_isa(), 1 + seed % 4, 0});
            if (paths.empty())
                CHECK(found.impossible_at);
            else
                check_same(found, by_enumeration(hmm, sequence, paths));
        }
        if (!paths.empty())
            CHECK(std::exp(path_probability(hmm, sequence, paths.back().states).joint()) ==
                  near(paths.back().probability));
    }
    CHECK(possible > 150);
}

TEST_CASE("the kernels agree with the plain recurrence on every instruction set") {
    for (const std::size_t states : {1, 2, 3, 4, 5, 8, 9, 16, 23, 40, 72}) {
        for (std::uint64_t variant = 0; variant < 4; ++variant) {
            CAPTURE(states, variant);
            Random random(states, variant);
            const Alphabet& dna = Alphabet::standard(AlphabetKind::dna);
            Hmm model = random_model(random, states, dna, variant == 0 ? 0 : 0.5, variant == 2, false);
            for (std::size_t k = 0; k < states && variant == 3;
                 ++k) {  // each state emits one base, as in the CpG model
                std::ranges::fill(model.states[k].emit, 0);
                model.states[k].emit[k % 4] = 1;
            }
            const CompiledHmm hmm(model);
            std::vector<Symbol> sequence = sample(hmm, 260, random).symbols.slice(0, 260);
            sequence[200] = dna.encode('N');
            const Outcome expected = by_decoder(hmm, paged(sequence), {Arithmetic::logarithms, Isa::base, 1000});
            for (const Isa isa : available_isas()) {
                check_same(by_decoder(hmm, paged(sequence), {Arithmetic::sparse, isa, 50}), expected);
                check_same(by_decoder(hmm, paged(sequence), {Arithmetic::dense, isa, 97}), expected);
            }
            check_same(by_decoder(hmm, paged(sequence), {Arithmetic::dense, best_isa(), 128, 0}), expected);
        }
    }
}

TEST_CASE("leaping over words finds the same path where routes tie") {
    for (std::size_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Hmm model = random_model(random, 2 + random.below(7), Alphabet::of_letters("xyz"), 0.3, false, false);
        for (const Row row : rows_of(model)) {
            for_each_entry(model, row,
                           [](double& probability, std::string_view) { probability = std::ceil(3 * probability); });
            normalise(model, row);
        }
        const CompiledHmm hmm(model);
        const PagedArray sequence = sample(hmm, 201, random).symbols;
        check_same(by_decoder(hmm, sequence, {Arithmetic::dense, best_isa(), 4 + seed % 3 * 4, 0}),
                   by_decoder(hmm, sequence, {Arithmetic::logarithms}));
    }
}

TEST_CASE("tiny parameters give the same answers as logarithms") {
    for (const double tiny : {1e-20, 1e-60, 1e-110, 1e-200, 1e-300}) {
        CAPTURE(tiny);
        const CompiledHmm hmm = compiled(model_of("HT", "A B", {1, tiny}, {{1, tiny}, {0, 1}}, {{1, tiny}, {tiny, 1}}));
        const PagedArray sequence = encoded(hmm, "HHTHHHTTTTTTHTHHHHHHHHTTTTTTTTTTTT");
        for (const Arithmetic arithmetic : {Arithmetic::fastest, Arithmetic::sparse})
            check_same(by_decoder(hmm, sequence, {arithmetic, best_isa(), 9}),
                       by_decoder(hmm, sequence, {Arithmetic::logarithms}));
    }
}

TEST_CASE("profiles, whose columns are too wide for one scale, count as they do in logarithms") {
    Random random(5);
    const std::vector<Symbol> codes = random_codes(random, 200, 20);
    const Profile profile = profile_of_sequence("query", std::vector<std::uint8_t>(codes.begin(), codes.end()));
    for (const ProfileMode mode : {ProfileMode::global, ProfileMode::local}) {
        const CompiledHmm hmm(as_hmm(profile, mode, codes.size()));
        std::vector<Symbol> relative = codes;
        relative.erase(relative.begin() + 40, relative.begin() + 70);
        const Outcome expected = by_decoder(hmm, paged(relative), {Arithmetic::logarithms});
        for (const Isa isa : available_isas())
            check_same(by_decoder(hmm, paged(relative), {Arithmetic::sparse, isa, isa == best_isa() ? 0U : 64U}),
                       expected);
    }
}

TEST_CASE("without a pseudocount, the faintest counts are exact") {
    const CompiledHmm hmm = compiled(model_of("HT", "A B", {0.5, 0.5}, {{1, 0}, {0, 1}}, {{0.5, 0.5}, {1e-20, 1}}));
    const PagedArray sequence = encoded(hmm, repeated("HT", 12));
    Counts counts(hmm);
    Counter(hmm, 0, {Arithmetic::sparse}).observe(sequence, &counts);
    // B's one path has 10⁻²⁴⁰ · 2²⁴ of the probability of A's, and emits each symbol twelve times.
    for (const Symbol code : {0, 1}) CHECK(counts.emissions[code][1] == near(12 * 1e-240 * 0x1p24));
}

TEST_CASE("a path that rounding would lose is still counted") {
    // B falls a thousand bits behind A, and then turns out to be right.
    const CompiledHmm hmm = compiled(model_of("HT", "A B", {0.5, 0.5}, {{1, 0}, {0, 1}}, {{1, 1e-60}, {1e-30, 1}}));
    const PagedArray sequence = encoded(hmm, repeated("H", 10) + repeated("T", 10));
    Decoder bracketing(hmm, {Arithmetic::bracketing});
    const Outcome expected = by_decoder(hmm, sequence, {Arithmetic::logarithms});
    CHECK(bracketing.run(Pass::forward, sequence).log_probability < expected.forward - 1);
    CHECK(bracketing.run(Pass::backward, sequence).log_probability > expected.forward - 1e-9);
    check_same(by_decoder(hmm, sequence, {Arithmetic::sparse}), expected);
}

TEST_CASE("a window of a long decoding matches the whole") {
    const DecodeSubject subject{example("cpg"), example("chr16")};
    const DecodedSequence whole =
        result_of(DecodeRequest{.model = subject.model, .sequences = subject.sequences, .posteriors = true})
            .sequences.at(0);
    Session session;
    for (const Bins bins : {Bins{40'960, 1, 3000}, Bins{204'800, 64, 100}}) {
        const DecodeWindow window = run(DecodeWindowRequest{subject, std::nullopt, bins}, session);
        for (std::size_t bin = 0; bin + 1 < window.bins.count; bin += 7) {
            double sum = 0;
            for (std::size_t i = bins.range(bin).first; i < bins.range(bin).end; ++i) sum += whole.posteriors[2 * i];
            CHECK(window.curves[0][bin] == within(sum / bins.size, 1e-5));
        }
    }
}

}  // namespace
}  // namespace trellis::test

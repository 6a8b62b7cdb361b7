#pragma once

#include <catch_amalgamated.hpp>

#include "api/operations.hpp"
#include "hmm/paths.hpp"

namespace trellis::test {

using Catch::Matchers::ContainsSubstring;

// Printed answers have ten significant digits.
inline Catch::Approx near(double value, double relative = 1e-9) {
    return Catch::Approx(value).epsilon(relative).margin(1e-300);
}
inline Catch::Approx within(double value, double margin) { return Catch::Approx(value).epsilon(0).margin(margin); }

inline Input text(std::string content) { return Input::of_text("in", std::move(content)); }
inline Input example(const std::string& name) { return Input::of_example(name); }

template <class Request>
auto result_of(const Request& request) {
    Session session;
    return run(request, session);
}

template <class Request>
std::string output_of(const Request& request) {
    std::string output;
    Session session;
    session.output = [&](std::string_view piece) { output += piece; };
    run(request, session);
    return output;
}

std::vector<Isa> available_isas();
std::string repeated(std::string_view piece, std::size_t times);

// A model file from rows of numbers: one character per symbol, and names separated by spaces.
using Rows = std::vector<std::vector<double>>;
Input model_of(std::string_view alphabet, std::string_view names, const std::vector<double>& start, const Rows& to,
               const Rows& emit, const std::vector<double>& end = {}, bool rescale = true);
Input coin();
Input step();

CompiledHmm compiled(const Input& model);
PagedArray encoded(const CompiledHmm& hmm, const std::string& sequence);
// "49-66 79-112"
std::string ranges_of(const SegmentList& segments, Label label);

// The CpG chains as printed, and 3,000 bases drawn from them with an island at 1201–1800.
const Rows& cpg_plus();
const Rows& cpg_minus();
std::string cpg_test_sequence();

// With zeros, and perhaps silent states and an End state.
Hmm random_model(Random& random, std::size_t states, const Alphabet& alphabet, double zero_share, bool silent_states,
                 bool end_state);
std::vector<Symbol> random_codes(Random& random, std::size_t length, std::size_t codes);
PagedArray paged(std::span<const Symbol> codes);

struct EnumeratedPath {
    Path states;
    double probability;
};

// Every path with a probability above 0, by walking the model's own numbers.
std::vector<EnumeratedPath> enumerate_paths(const Hmm& hmm, std::span<const Symbol> sequence);
Path emitting_part(const Hmm& hmm, const Path& path);

}  // namespace trellis::test

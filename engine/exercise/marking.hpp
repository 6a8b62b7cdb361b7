#pragma once

#include "exercise/question.hpp"

namespace trellis {

// What was typed into each blank, by its id.
using Answers = std::map<std::string, std::string>;

// `follows` is wrong only because an earlier blank is, and earns its mark.
TRELLIS_ENUM(Verdict, right, follows, wrong, unreadable, empty)

struct BlankMark {
    std::string id;
    Verdict verdict = Verdict::empty;
    std::optional<Slip> slip;
    std::string understood;  // the answer in the key's spelling
    TRELLIS_FIELDS(BlankMark, id, verdict, slip, understood)
};

struct Marking {
    double score = 0;
    std::vector<BlankMark> blanks;
    std::optional<std::size_t> first_fault;
    std::string feedback;
};

Marking mark(const Question& question, const Answers& answers, double tolerance);

Answers key_of(const Question& question);
// The answers of a student who makes this slip wherever it can be made.
Answers answers_with(const Question& question, Slip slip);
std::vector<Slip> slips_of(const Question& question);

// Also "−2", "2.5 × 10^-3", "1.2 bits" and "-inf".
std::optional<double> read_answer(std::string_view text);

}  // namespace trellis

#pragma once

#include "core/fields.hpp"
#include "io/line_reader.hpp"

namespace trellis {

// The fields of a "trellis-exercises/1" file. Add fields, but do not rename or drop any.
struct Exercise {
    std::string kind;
    std::string title;                  // else the kind's
    std::string prompt;                 // shown above the kind's own task
    std::string model;                  // the text of what the kind takes as its model; else it is drawn at random
    std::string sequence;               // likewise
    std::optional<std::uint32_t> seed;  // one variant for everybody
    std::uint32_t attempts = 0;         // 0: any number
    bool hints = true;
    bool solution = true;  // shown once the attempts are used up, or on giving up
    double tolerance = 0.01;
    TRELLIS_FIELDS(Exercise, kind, title, prompt, model, sequence, seed, attempts, hints, solution, tolerance)
};

struct ExerciseSet {
    static constexpr std::size_t most_exercises = 40;

    std::string title;
    std::vector<Exercise> exercises;
    TRELLIS_FIELDS(ExerciseSet, title, exercises)
};

ExerciseSet read_exercises(LineReader& lines);
std::string write_exercises(const ExerciseSet& set, int indent = 2);

}  // namespace trellis

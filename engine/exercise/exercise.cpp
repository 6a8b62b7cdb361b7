#include "exercise/exercise.hpp"

#include "exercise/kinds.hpp"
#include "io/json_fields.hpp"

namespace trellis {
namespace {

constexpr std::string_view set_format = "trellis-exercises/1";

}  // namespace

ExerciseSet read_exercises(LineReader& lines) {
    const JsonFile file(lines, set_format);
    ExerciseSet set;
    file.allow_only(file.root(), "format title exercises", "the set");
    from_json(file, file.root(), set, "the set");
    if (set.exercises.empty() || set.exercises.size() > ExerciseSet::most_exercises)
        file.fail(file.root(), std::format("a set has from 1 to {} exercises", ExerciseSet::most_exercises));
    for (std::size_t index = 0; const Exercise& exercise : set.exercises) {
        const Json& entry = file.root()["exercises"][index++];
        file.allow_only(entry, join(names_of<Exercise>(), " "), "an exercise");
        if (find_kind(exercise.kind) == nullptr)
            file.fail(entry, std::format("there is no kind of exercise named '{}'", exercise.kind));
        if (exercise.tolerance < 1e-5 || exercise.tolerance > 0.2)
            file.fail(entry, "the tolerance must lie between 0.001% and 20%");
    }
    return set;
}

// The format comes first, where detect_format looks for it.
std::string write_exercises(const ExerciseSet& set, int indent) {
    return std::format(R"({{"format": "{}",{})", set_format, dump(to_json(set), indent).substr(1));
}

}  // namespace trellis

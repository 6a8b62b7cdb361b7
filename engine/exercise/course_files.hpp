#pragma once

#include "exercise/exercise.hpp"

namespace trellis {

// An Open edX problem whose check holds the keys of `variants` variants. `address` is where the page is served.
std::string edx_problem(const ExerciseSet& set, const std::string& address, std::uint32_t variants);

// imsmanifest.xml, for a package whose only other file is index.html.
std::string scorm_manifest(const ExerciseSet& set, bool version_2004);

}  // namespace trellis

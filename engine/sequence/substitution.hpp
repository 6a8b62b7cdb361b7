#pragma once

#include "core/matrix.hpp"
#include "sequence/alphabet.hpp"

namespace trellis {

// How often two letters are aligned with each other in related sequences, and each letter's frequency in unrelated
// ones.
struct Substitutions {
    Matrix<double> joint;
    std::vector<double> background;
};

// A share `identity` of aligned pairs are identical; all bases are alike otherwise.
Substitutions nucleotide_substitutions(double identity);

// The probabilities behind BLOSUM62's scores (Henikoff and Henikoff 1992), under Swiss-Prot's composition.
const Substitutions& blosum62();

}  // namespace trellis

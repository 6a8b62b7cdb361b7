#pragma once

#include "explain/explanation.hpp"
#include "predict/gene_finder.hpp"

namespace trellis {

Explanation explain_gene(const std::string& name, const Gene& gene);

}  // namespace trellis

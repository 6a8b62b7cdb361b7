#pragma once

#include "views/view.hpp"

namespace trellis::web {

// A search, with its targets shared among one worker per core.
class SharedSearch {
public:
    void ask(SearchRequest request);
    // The findings; else shows why there are none.
    const Findings* show();
    const Findings* findings() const { return findings_ ? &*findings_ : nullptr; }
    // Changes with the findings.
    unsigned version() const { return version_; }

private:
    std::array<Query<SearchRequest>, 16> shards_;
    std::optional<SearchRequest> asked_;
    std::size_t used_ = 0;
    std::optional<Findings> findings_;
    unsigned version_ = 0;
};

}  // namespace trellis::web

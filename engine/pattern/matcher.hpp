#pragma once

#include <functional>

#include "pattern/pattern.hpp"

namespace trellis {

// Matches patterns against one stretch of a sequence after another, in time linear in the sequence: a bit per position
// says whether the rest of the pattern can match from there, so nothing is ever tried twice.
class PatternMatcher {
public:
    using Visitor = std::function<void(Range)>;

    // Prepares for the matches that start within `starts` and span up to `longest`.
    void load(const PagedArray& sequence, Range starts, std::size_t longest, const Alphabet& alphabet);

    // In order. Per start, every distinct end if `all`; else the one that a greedy regular expression would take.
    void match(const Pattern& pattern, bool all, const Visitor& visit);

private:
    using Bits = std::vector<std::uint64_t>;

    static bool test(const Bits& bits, std::size_t index) { return (bits[index / 64] >> index % 64 & 1) != 0; }
    bool mark_feasible(const Pattern& pattern);
    // Calls visit(next position) for each way in which an element can match and the rest follow, longest first, until
    // it returns false.
    template <class Visit>
    void for_each_step(const Pattern& pattern, std::size_t index, std::size_t position, Visit visit) const;

    Range starts_;
    std::size_t size_ = 0;  // of the loaded stretch
    bool reaches_end_ = false;
    std::vector<Bits> planes_;    // per code, where it stands
    std::vector<Bits> fitting_;   // per element, where a letter of its set stands
    std::vector<Bits> feasible_;  // per element, from where it and those after it can match
    Bits stepped_;
};

}  // namespace trellis

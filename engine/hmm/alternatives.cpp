#include "hmm/alternatives.hpp"

#include <algorithm>
#include <map>

#include "hmm/back_pointers.hpp"
#include "hmm/recurrence.hpp"

namespace trellis {
namespace {

constexpr std::size_t max_listed_segments = 20'000'000;

struct Node {
    std::size_t column;
    State state;
};

// Collects a path from its end backwards.
class PathBuilder {
public:
    explicit PathBuilder(Trellis& trellis) : trellis_(&trellis) {}

    void prepend(Node node) {
        if (trellis_->length() <= longest_spelt_path) path_.states.push_back(node.state);
        if (trellis_->hmm().is_silent(node.state)) return;
        const auto position = static_cast<std::uint32_t>(node.column - 1);
        reversed_.append(trellis_->hmm().label_of[node.state], 1);
        if (node.state == trellis_->best_state(position)) return;
        path_.differing = {position, path_.differences++ == 0 ? position + 1 : path_.differing.end};
    }

    // The best path's labels, from where the path has reached back to `first`.
    void prepend_best(const Segments& best, std::size_t first) {
        for (auto end = static_cast<std::uint32_t>(trellis_->length() - reversed_.length); end > first;) {
            const std::size_t index = best.index_at(end - 1);
            const std::uint32_t start = std::max(best.starts[index], static_cast<std::uint32_t>(first));
            reversed_.append(best.labels[index], end - start);
            end = start;
        }
    }

    std::size_t segments() const { return reversed_.size(); }

    Alternative finish(double log_probability) && {
        path_.log_probability = log_probability;
        std::ranges::reverse(path_.states);
        for (std::size_t i = reversed_.size(); i-- > 0;)
            path_.labels.append(reversed_.labels[i], reversed_.range(i).size());
        return std::move(path_);
    }

private:
    Trellis* trellis_;
    Alternative path_;
    Segments reversed_;
};

std::size_t source_column(const CompiledHmm& hmm, Node node) {
    return node.state == hmm.forward.terminal() || hmm.is_silent(node.state) ? node.column : node.column - 1;
}

void require_room(std::size_t segments) {
    if (segments > max_listed_segments)
        fail("these paths have more than {} segments in all; ask for fewer", with_commas(max_listed_segments));
}

// Every path is the traceback with some back-pointers replaced by worse ones, each at a known cost (Eppstein 1998).
// A path's children add one more such detour, nearer the start than its own. Once a path has rejoined the best one
// its children are the best path's, so only the first walk covers the whole sequence.
class BestPathSearch {
public:
    BestPathSearch(Trellis& trellis, std::size_t count, const Progress& progress)
        : trellis_(&trellis), hmm_(&trellis.hmm()), count_(count), progress_(&progress), pointers_(*hmm_) {}

    std::vector<Alternative> run() {
        PathBuilder best(*trellis_);
        const bool spelt = trellis_->length() <= longest_spelt_path;
        walked_.emplace_back();
        walk({trellis_->length(), hmm_->forward.terminal()}, 0, 0, false, [&](Node node) {
            best.prepend(node);
            if (spelt) walked_[0].push_back(node);
        });
        std::vector<Alternative> paths = {std::move(best).finish(trellis_->best_log_probability())};
        const Candidates from_best = candidates_;
        for (std::size_t segments = 0; paths.size() < count_ && !candidates_.empty();
             require_room(segments += paths.back().labels.size())) {
            const auto [cost, detour] = *candidates_.begin();
            candidates_.erase(candidates_.begin());
            const std::size_t index = walked_.size();
            std::vector<Node> nodes = shared_with_parent(detour);
            const Node entered{source_column(*hmm_, detour.at), detour.source};
            const std::size_t rejoined =
                detour.source == hmm_->forward.terminal()
                    ? 0
                    : walk(entered, cost, index, !spelt, [&](Node node) { nodes.push_back(node); });
            for (const auto& [extra, other] : from_best) {
                const bool earlier = other.at.column < rejoined ||
                                     (other.at.column == rejoined && source_column(*hmm_, other.at) < rejoined);
                if (earlier && rejoined > 0) offer(cost + extra, {index, other.at, other.source});
            }
            PathBuilder path(*trellis_);
            for (const Node node : nodes) {
                path.prepend_best(paths.front().labels, node.column);
                path.prepend(node);
            }
            path.prepend_best(paths.front().labels, 0);
            paths.push_back(std::move(path).finish(trellis_->best_log_probability() - cost));
            walked_.push_back(std::move(nodes));
        }
        return paths;
    }

private:
    struct Detour {
        std::size_t parent;
        Node at;
        State source;
    };
    using Candidates = std::multimap<double, Detour>;

    void offer(double cost, Detour detour) {
        if (candidates_.size() >= count_ && cost >= candidates_.rbegin()->first) return;
        candidates_.emplace(cost, detour);
        if (candidates_.size() > count_) candidates_.erase(std::prev(candidates_.end()));
    }

    std::vector<Node> shared_with_parent(const Detour& detour) const {
        std::vector<Node> nodes;
        for (const Node node : walked_[detour.parent]) {
            if (detour.at.state == hmm_->forward.terminal() || node.column < detour.at.column) break;
            nodes.push_back(node);
            if (node.column == detour.at.column && node.state == detour.at.state) break;
        }
        return nodes;
    }

    // Follows the back-pointers from a node, offering every other way. Returns the column at which it stopped on the
    // best path, or 0 if it went on to Begin.
    template <class Visit>
    std::size_t walk(Node node, double cost, std::size_t path, bool stop_on_best, Visit visit) {
        const State terminal = hmm_->forward.terminal();
        do {
            const std::size_t column = source_column(*hmm_, node);
            if (stop_on_best && column < node.column && node.state == trellis_->best_state(column)) return node.column;
            if (node.state != terminal) visit(node);
            if (path == 0 && column % 4096 == 0) (*progress_)("Paths", trellis_->length() - column, trellis_->length());
            const std::span<const double> nats = trellis_->column(Pass::viterbi, column).nats;
            pointers_.look_at(nats);
            const State taken = pointers_.source(node.state);
            const double best = arrive<MaxLog>(hmm_->forward.into[node.state], nats);
            for (const auto& [source, weight] : hmm_->forward.into[node.state]) {
                const double loss = best - nats[source] - weight.nats;
                if (source != taken && nats[source] > log_zero)
                    offer(cost + (loss < tie_tolerance ? 0 : loss), {path, node, source});
            }
            node = {column, taken};
        } while (node.state != terminal);
        return 0;
    }

    Trellis* trellis_;
    const CompiledHmm* hmm_;
    std::size_t count_;
    const Progress* progress_;
    BackPointers pointers_;
    Candidates candidates_;
    std::vector<std::vector<Node>>
        walked_;  // per path, from the end: all its nodes, or if long those off the best path
};

}  // namespace

std::vector<Alternative> best_paths(Trellis& trellis, std::size_t count, const Progress& progress) {
    return BestPathSearch(trellis, count, progress).run();
}

// P(the step into k came from j) ∝ f(j) · a_jk. All paths go back together, so each block is worked out once.
std::vector<Alternative> sampled_paths(Trellis& trellis, std::size_t count, std::uint64_t seed,
                                       const Progress& progress) {
    const CompiledHmm& hmm = trellis.hmm();
    const State terminal = hmm.forward.terminal();
    struct Walker {
        PathBuilder path;
        Random random;
        State state;
        double log_probability = 0;
    };
    std::vector<Walker> walkers;
    for (std::size_t i = 0; i < count; ++i) walkers.push_back({PathBuilder(trellis), Random(seed, i), terminal});
    std::vector<double> chances;
    for (std::size_t column = trellis.length() + 1; column-- > 0;) {
        const std::span<const double> nats = trellis.column(Pass::forward, column).nats;
        std::size_t segments = 0;
        for (Walker& walker : walkers) {
            do {
                const std::vector<Edge>& edges = hmm.forward.into[walker.state];
                const double best = arrive<MaxLog>(edges, nats);
                chances.clear();
                for (const Edge& edge : edges)
                    chances.push_back(
                        nats[edge.source] == log_zero ? 0 : std::exp(nats[edge.source] + edge.weight.nats - best));
                const Edge& taken = edges[walker.random.choose(chances)];
                walker.state = taken.source;
                walker.log_probability += taken.weight.nats;
                if (walker.state != terminal) walker.path.prepend({column, walker.state});
            } while (hmm.is_silent(walker.state));
            if (column > 0) walker.log_probability += hmm.emission(walker.state, trellis.sequence()[column - 1]).nats;
            segments += walker.path.segments();
        }
        require_room(segments);
        if (column % 4096 == 0) progress("Sampling", trellis.length() - column, trellis.length());
    }
    std::vector<Alternative> paths;
    for (Walker& walker : walkers) paths.push_back(std::move(walker.path).finish(walker.log_probability));
    return paths;
}

}  // namespace trellis

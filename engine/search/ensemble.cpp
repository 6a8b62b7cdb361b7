#include "search/ensemble.hpp"

#include <algorithm>
#include <cmath>

#include "search/congruential.hpp"

namespace trellis {
namespace {

constexpr std::size_t samples = 200;
constexpr double shared_part = 0.8;  // of the shorter of two domains, for them to be the same

// A domain of one sampled path. Both ends are included.
struct Stretch {
    int from = 0;
    int to = 0;
    int column_from = 0;
    int column_to = 0;
    auto operator<=>(const Stretch&) const = default;
};

class PathSampler {
public:
    PathSampler(const LocalModel& model, std::size_t length, const Flanks& flanks, const LocalPass& forward,
                std::uint32_t seed)
        : model_(&model),
          forward_(&forward),
          random_(seed),
          letters_(model.odds.columns()),
          exits_(length + 1),
          shortcuts_((length + 1) * ways),
          odds_before_(model.length + 1, letters_),
          odds_steps_(length + 2, letters_) {
        for (std::size_t i = 0; i <= length; ++i) {
            const LocalPass::Row& row = forward.row(i);
            choices_.push_back({row.after > 0 ? 1 - row.leaving * flanks.finish / row.after : 1,
                                row.between > 0 ? 1 - row.leaving * flanks.again / row.between : 1,
                                row.before / (row.before + row.between)});
        }
        for (std::size_t c = 0; c < model.length; ++c)
            std::ranges::transform(odds_before_[c], model.odds[c], odds_before_[c + 1].begin(), std::plus{});
    }

    // From the last residue backwards, each step in proportion to its share of the forward sum.
    template <class Visit>
    void sample(Visit visit) {
        std::size_t i = choices_.size() - 1;
        while (i > 0 && random_.uniform() < choices_[i].stay_after) --i;
        while (i > 0) {
            const Stretch stretch = sample_domain(i);
            visit(stretch);
            i = static_cast<std::size_t>(stretch.from - 1);
            if (random_.uniform() < choices_[i].from_start) return;
            while (i > 0 && random_.uniform() < choices_[i].stay_between) --i;
        }
    }

    void mean_odds(Codes region, std::span<float> nats) const {
        std::vector<float> sums(letters_, samples);
        for (std::size_t i = 1; i <= region.size(); ++i) {
            std::ranges::transform(sums, odds_steps_[i], sums.begin(), std::plus{});
            nats[i - 1] = std::log(mean_over_members(*model_->alphabet, region[i - 1], sums) / samples);
        }
    }

private:
    struct Choices {
        double stay_after;
        double stay_between;
        double from_start;
    };

    // Most paths run down the same few diagonals, so a cell remembers the draws that surely lead to the match before.
    struct Shortcut {
        std::uint32_t column = 0;
        std::uint32_t lowest = 0;
        std::uint32_t span = 0;

        static Shortcut between(std::size_t column, double from, double to) {
            const auto lowest = static_cast<std::int64_t>(from * 0x1p32) + 2;
            const auto span = std::max<std::int64_t>(static_cast<std::int64_t>(to * 0x1p32) - 2 - lowest, 0);
            return {static_cast<std::uint32_t>(column), static_cast<std::uint32_t>(lowest),
                    static_cast<std::uint32_t>(span)};
        }
    };
    static constexpr std::size_t ways = 16;  // diagonals that a row remembers

    // HMMER walks a row in stripes of four, matches before deletes, and the same draw must give the same state.
    std::pair<NodeState, std::size_t> sample_exit(std::size_t i) {
        const std::size_t stripes = std::max<std::size_t>(2, (model_->length + 3) / 4);
        const auto state_at = [&](std::size_t n) {
            return std::pair(n % 8 < 4 ? NodeState::match : NodeState::delete_, n % 4 * stripes + n / 8);
        };
        std::vector<float>& running = exits_[i];
        if (running.empty()) {
            running.resize(8 * stripes);
            const Range held = forward_->columns(i);
            const float* const matched = forward_->cells(i);
            const float* const deleted = matched + std::size_t{2} * held.size();
            const LocalModel::Column* const columns = model_->columns.data();
            const std::size_t end = std::min<std::size_t>(held.end, model_->length);
            for (std::size_t lane = 0; lane < 4; ++lane) {
                for (std::size_t c = std::max<std::size_t>(lane * stripes, held.first);
                     c < std::min((lane + 1) * stripes, end); ++c) {
                    float* const place = &running[8 * (c - lane * stripes) + lane];
                    place[0] = matched[c - held.first] * columns[c].match_scale;
                    place[4] = deleted[c - held.first] * columns[c].delete_scale;
                }
            }
            double sum = 0;
            for (float& value : running) value = static_cast<float>(sum += value);
        }
        const double drawn = random_.uniform() * running.back();
        return state_at(
            static_cast<std::size_t>(std::upper_bound(running.begin(), running.end() - 1, drawn) - running.begin()));
    }

    Stretch sample_domain(std::size_t i) {
        using enum NodeState;
        Congruential random = random_;  // a copy can stay in a register
        const LocalPass& forward = *forward_;
        const LocalModel::Column* const columns = model_->columns.data();
        std::array<float, 20> odds{};
        const auto count = [&](std::size_t c, float times) {
            for (std::size_t a = 0; a < letters_; ++a) odds[a] += times * model_->odds[c][a];
        };
        const auto leave_deletes = [&](std::size_t& c, float times) {
            for (bool stays = true; stays && c > 0; --c) {
                count(c, times);
                const double opened = forward.cell(match, i, c - 1) * columns[c].delete_open;
                stays =
                    random.uniform() * (opened + forward.cell(delete_, i, c - 1) * columns[c].delete_extend) >= opened;
            }
        };
        auto [last_state, c] = sample_exit(i);
        random = random_;
        if (last_state == delete_) leave_deletes(c, 0);
        Stretch stretch{0, static_cast<int>(i), 0, static_cast<int>(c)};
        for (;;) {
            std::uint32_t draw = random.next();
            Shortcut* shortcut = &shortcuts_[i * ways + (i - c) % ways];
            for (; shortcut->column == c && draw - shortcut->lowest < shortcut->span; shortcut -= ways, --i, --c)
                draw = random.next();
            const std::array<float, 3> before = forward.all_cells(i - 1, c - 1);
            const float begun = static_cast<float>(forward.row(i - 1).entering) * columns[c].entry;
            const float matched = begun + before[0];
            const float inserted = matched + before[1];
            const double total = inserted + before[2];
            const double drawn = draw * 0x1p-32 * total;
            if (drawn <= begun || i == 1 || c == 0) break;
            if (drawn < matched) *shortcut = Shortcut::between(c, begun / total, matched / total);
            --i;
            --c;
            if (drawn < matched) continue;
            if (drawn >= inserted) {
                leave_deletes(c, -1);
                continue;
            }
            for (bool stays = true; stays && i > 1; --i) {
                count(c, 1);
                const double opened = forward.cell(match, i - 1, c) * columns[c].insert_open;
                stays =
                    random.uniform() * (opened + forward.cell(insert, i - 1, c) * columns[c].insert_extend) >= opened;
            }
        }
        random_ = random;
        stretch.from = static_cast<int>(i);
        stretch.column_from = static_cast<int>(c);
        // As in HMMER, an insert counts as its node's match, and the first residue keeps the odds 1.
        for (std::size_t a = 0; a < letters_; ++a) {
            const float mean = (odds[a] + odds_before_[stretch.column_to + 1][a] - odds_before_[c][a]) /
                               static_cast<float>(stretch.to - stretch.from + 1);
            odds_steps_[i + 1][a] += mean - 1;
            odds_steps_[stretch.to + 1][a] -= mean - 1;
        }
        return stretch;
    }

    const LocalModel* model_;
    const LocalPass* forward_;
    Congruential random_;
    std::size_t letters_;
    std::vector<Choices> choices_;
    std::vector<std::vector<float>> exits_;
    std::vector<Shortcut> shortcuts_;
    Matrix<float> odds_before_;  // summed over the columns before
    Matrix<float> odds_steps_;   // by how much the sum over all samples changes at each residue
};

bool overlap(int from, int to, int other_from, int other_to, int shortfall = 0) {
    const int shared = std::min(to, other_to) - std::max(from, other_from) + 1 - shortfall;
    return 5 * shared >= static_cast<int>(5 * shared_part) * (std::min(to - from, other_to - other_from) + 1);
}

bool linked(const Stretch& a, const Stretch& b) {
    constexpr int most_diagonals_apart = 4;
    return (std::abs(a.from - a.column_from - b.from + b.column_from) <= most_diagonals_apart ||
            std::abs(a.to - a.column_to - b.to + b.column_to) <= most_diagonals_apart) &&
           overlap(a.from, a.to, b.from, b.to) && overlap(a.column_from, a.column_to, b.column_from, b.column_to, 1);
}

struct Sampled {
    Stretch stretch;
    std::size_t sample;
};

struct Cluster {
    Stretch envelope;
    std::size_t support;
};

// The outermost value that is used often enough, or else the commonest.
int outermost(std::span<const Sampled> members, int Stretch::* end, int direction, std::size_t enough) {
    std::vector<int> values;
    for (const Sampled& member : members) values.push_back(direction * member.stretch.*end);
    std::ranges::sort(values);
    std::span<const int> commonest;
    for (auto first = values.begin(); first != values.end() && commonest.size() < enough;) {
        const std::span<const int> run(first, std::upper_bound(first, values.end(), *first));
        if (run.size() > commonest.size()) commonest = run;
        first += std::ssize(run);
    }
    return direction * commonest.front();
}

// Brings each cluster's members together, and returns where each cluster ends. Sorted by their starts, a stretch need
// be tried only against the later ones that start within it.
std::vector<std::size_t> group_linked(std::vector<Sampled>& sampled) {
    std::ranges::sort(sampled, {}, [](const Sampled& one) { return one.stretch.from; });
    std::vector<std::size_t> labels(sampled.size());
    std::iota(labels.begin(), labels.end(), 0);
    for (std::size_t i = 0; i < sampled.size(); ++i) {
        for (std::size_t j = i + 1; j < sampled.size() && sampled[j].stretch.from <= sampled[i].stretch.to; ++j) {
            if (labels[j] == labels[i] || !linked(sampled[i].stretch, sampled[j].stretch)) continue;
            if (labels[j] == j)
                labels[j] = labels[i];
            else
                std::ranges::replace(labels, std::size_t{labels[j]}, std::size_t{labels[i]});
        }
    }
    std::vector<std::size_t> ends(sampled.size());
    for (const std::size_t label : labels) ++ends[label];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
    for (std::size_t i = 0; const Sampled& one : std::vector(sampled)) sampled[ends[labels[i++]]++] = one;
    return ends;
}

std::vector<Cluster> single_linkage(std::vector<Sampled> sampled) {
    std::vector<Cluster> clusters;
    for (std::size_t next = 0; const std::size_t end : group_linked(sampled)) {
        const std::size_t first = std::exchange(next, end);
        if (4 * (end - first) < samples) continue;
        std::array<bool, samples> present{};
        for (std::size_t n = first; n < end; ++n) present.at(sampled[n].sample) = true;
        const auto support = static_cast<std::size_t>(std::ranges::count(present, true));
        if (4 * support < samples) continue;
        const std::span<const Sampled> members = std::span(sampled).subspan(first, end - first);
        const std::size_t enough = (support + 49) / 50;
        const Stretch envelope{
            outermost(members, &Stretch::from, 1, enough), outermost(members, &Stretch::to, -1, enough),
            outermost(members, &Stretch::column_from, 1, enough), outermost(members, &Stretch::column_to, -1, enough)};
        if (envelope.from <= envelope.to && envelope.column_from <= envelope.column_to)
            clusters.push_back({envelope, support});
    }
    std::ranges::stable_sort(clusters, {}, &Cluster::envelope);
    return clusters;
}

}  // namespace

float mean_over_members(const Alphabet& alphabet, Symbol code, std::span<const float> per_letter) {
    if (code < alphabet.size()) return per_letter[code];
    float sum = 0;
    for (const Symbol member : alphabet.members(code)) sum += per_letter[member];
    return sum / static_cast<float>(alphabet.members(code).size());
}

std::vector<Range> sample_envelopes(const LocalModel& model, Codes region, const Flanks& flanks,
                                    const LocalPass& forward, std::uint32_t seed, std::span<float> composition_nats) {
    PathSampler sampler(model, region.size(), flanks, forward, seed);
    std::vector<Sampled> sampled;
    for (std::size_t sample = 0; sample < samples; ++sample)
        sampler.sample([&](const Stretch& stretch) { sampled.push_back({stretch, sample}); });
    sampler.mean_odds(region, composition_nats);

    const std::vector<Cluster> clusters = single_linkage(std::move(sampled));
    std::vector<Range> envelopes;
    for (const Cluster& cluster : clusters) {
        const Stretch& own = cluster.envelope;
        const bool outdone = std::ranges::any_of(clusters, [&](const Cluster& other) {
            return &other != &cluster && overlap(own.from, own.to, other.envelope.from, other.envelope.to) &&
                   std::pair(other.support, &other) > std::pair(cluster.support, &cluster);
        });
        if (!outdone)
            envelopes.push_back({static_cast<std::uint32_t>(own.from - 1), static_cast<std::uint32_t>(own.to)});
    }
    return envelopes;
}

}  // namespace trellis

#include "profile/plan7.hpp"

#include <algorithm>
#include <cmath>

#include "core/matrix.hpp"
#include "profile/priors.hpp"

namespace trellis {
namespace {

constexpr std::string_view gaps = "-._~";

void estimate_matches(const ProfileTable& counts, double scale, Profile& profile) {
    for (std::size_t node = 1; node <= counts.length; ++node) {
        const std::span<double> row = profile.nats.match(node);
        std::ranges::transform(counts.match(node), row.begin(), [&](double count) { return count * scale; });
        Priors::of(profile.alphabet).match.estimate(row);
        to_log_shares(row);
    }
}

// HMMER bisects to within 0.01, and the probabilities agree with its own only if the last midpoint does.
double effective_sequences(const ProfileTable& counts, double rows, Profile& profile) {
    const double target = target_relative_entropy(profile.alphabet, counts.length);
    const auto too_sharp = [&](double effective) {
        estimate_matches(counts, effective / rows, profile);
        return profile.mean_relative_entropy() > target;
    };
    if (!too_sharp(rows)) return rows;
    double low = 0;
    double high = rows;
    while (high - low >= 0.01) (too_sharp((low + high) / 2) ? high : low) = (low + high) / 2;
    return (low + high) / 2;
}

}  // namespace

// w = the mean, over a row's residues, of 1 / (distinct residues in the column · copies of this one)
std::vector<double> position_based_weights(const Alignment& alignment, const Alphabet& alphabet,
                                           std::string_view marked) {
    const std::size_t gap = alphabet.code_count();
    Matrix<std::uint32_t> counts(alignment.columns(), gap + 1);
    for (const AlignedRow& row : alignment.rows) {
        const std::size_t first = row.text.find_first_not_of(gaps);
        const std::size_t end = row.text.find_last_not_of(gaps) + 1;
        const bool fragment = end == 0 || 2 * (end - first) < row.text.size();
        for (std::size_t column = fragment ? first : 0; column < (fragment ? end : row.text.size()); ++column) {
            const char c = row.text[column];
            if (c != '~' && c != '*') ++counts[column][std::min<std::size_t>(alphabet.encode(c), gap)];
        }
    }
    std::vector<std::size_t> used;
    for (std::size_t column = 0; column < counts.rows(); ++column) {
        const std::uint32_t total = std::accumulate(counts[column].begin(), counts[column].end(), 0U);
        if (marked.empty() ? 2 * counts[column][gap] < total : !is_gap(marked[column])) used.push_back(column);
    }
    if (used.empty()) {
        used.resize(counts.rows());
        std::iota(used.begin(), used.end(), 0);
    }
    Matrix<double> shares(counts.rows(), alphabet.size());
    for (const std::size_t column : used) {
        const auto distinct =
            std::ranges::count_if(counts[column].first(alphabet.size()), [](std::uint32_t n) { return n > 0; });
        for (std::size_t a = 0; a < alphabet.size(); ++a)
            shares[column][a] = 1 / (static_cast<double>(distinct) * counts[column][a]);
    }
    std::vector<double> weights;
    for (const AlignedRow& row : alignment.rows) {
        double sum = 0;
        double residues = 0;
        for (const std::size_t column : used) {
            const Symbol code = alphabet.encode(row.text[column]);
            if (code >= alphabet.size()) continue;
            sum += shares[column][code];
            ++residues;
        }
        weights.push_back(residues > 0 ? sum / residues : 0);
    }
    const double mean = std::accumulate(weights.begin(), weights.end(), 0.0) / static_cast<double>(weights.size());
    for (double& weight : weights) weight = mean > 0 ? weight / mean : 1;
    return weights;
}

std::string with_missing_ends(std::string row) {
    if (2 * static_cast<std::size_t>(std::ranges::count_if(row, std::not_fn(is_gap))) > row.size()) return row;
    std::fill(row.begin(), std::ranges::find_if_not(row, is_gap), '~');
    std::fill(row.rbegin(), std::find_if_not(row.rbegin(), row.rend(), is_gap), '~');
    return row;
}

std::string plan7_path(std::string_view row, std::string_view match_columns) {
    const std::string raw = as_path(row, match_columns);
    std::string path;
    for (std::size_t i = 0; i < raw.size(); ++i) {
        const char next = i + 1 < raw.size() ? raw[i + 1] : ' ';
        const bool merges = (raw[i] == '-' && is_lower(next)) || (is_lower(raw[i]) && next == '-');
        path += !merges ? raw[i] : to_upper(raw[i] == '-' ? next : raw[i]);
        if (merges) ++i;
    }
    return path;
}

// Jenkins's one-at-a-time hash, of codes in which the gap follows the plain residues and missing data come last.
std::uint32_t alignment_checksum(const Alignment& alignment, const Alphabet& alphabet) {
    const auto gap = static_cast<std::uint32_t>(alphabet.size());
    const std::uint32_t missing = alphabet.is_nucleic() ? 17 : 28;
    std::uint32_t hash = 0;
    for (const AlignedRow& row : alignment.rows) {
        for (const char c : row.text) {
            const std::uint32_t code = alphabet.encode(c);
            hash += c == '~' ? missing : is_gap(c) ? gap : code < gap ? code : code + 1;
            hash += hash << 10;
            hash ^= hash >> 6;
        }
    }
    hash += hash << 3;
    hash ^= hash >> 11;
    return hash + (hash << 15);
}

// A short profile needs more per node, so that a whole match is still worth 45 bits after paying for its entry.
double target_relative_entropy(AlphabetKind alphabet, std::size_t length) {
    const auto nodes = static_cast<double>(length);
    return std::max(alphabet == AlphabetKind::protein ? 0.59 : 0.62, (45 + std::log2(nodes * (nodes + 1) / 2)) / nodes);
}

void estimate_plan7(BuiltProfile& built) {
    Profile& profile = built.profile;
    ProfileTable& counts = built.counts;
    const auto rows = static_cast<double>(built.weights.size());
    profile.effective_sequences = effective_sequences(counts, rows, profile);
    for (std::vector<double>* values : {&counts.matches, &counts.inserts, &counts.moves, &built.weights}) {
        for (double& value : *values) value *= *profile.effective_sequences / rows;
    }
    profile.nats = counts;
    estimate_matches(counts, 1, profile);
    to_log_shares(profile.nats.match(0));
    const Priors& priors = Priors::of(profile.alphabet);
    for (std::size_t node = 0; node <= counts.length; ++node) {
        priors.insert.estimate(profile.nats.insert(node));
        to_log_shares(profile.nats.insert(node));
        for (const NodeState from : node_states) {
            for (const NodeState to : node_states) {
                const Move move = move_between(from, to);
                const bool allowed = counts.has_move(node, from, to) && priors.moves.at(move) > 0;
                profile.nats.move(node)[move] = allowed ? counts.move(node)[move] + priors.moves.at(move) : 0;
            }
            to_log_shares(profile.nats.move(node, from));
        }
    }
    profile.nats.move(0)[dm] = 0;
}

}  // namespace trellis

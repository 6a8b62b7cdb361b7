#pragma once

#include "io/line_reader.hpp"
#include "io/writer.hpp"
#include "profile/profile.hpp"

namespace trellis {

// Reads HMMER 2's and HMMER 3's text format, and the binary one of hmmpress and hmmconvert -b, a profile at a time.
class HmmerReader {
public:
    // `summary` has only the header; `searchable` lacks the insert emissions.
    enum class Detail : std::uint8_t { summary, searchable, whole };

    // Throws unless the file starts as one of HMMER's.
    explicit HmmerReader(LineReader& lines);

    // `detail` is asked once the header has been read.
    std::optional<Profile> next(const std::function<Detail(const Profile&)>& detail);
    std::optional<Profile> next(Detail detail = Detail::whole) {
        return next([detail](const Profile&) { return detail; });
    }
    // While `detail` is asked, a binary profile's match emissions, node by node from 1; else empty.
    std::span<const float> match_chances() const { return match_chances_; }
    // Of the profile last read.
    bool was_version_2() const { return version_ == '2'; }

private:
    std::string_view line();
    void read_header(Profile& profile);
    void read_tag(Profile& profile, std::string_view tag, std::string_view value);
    double number(std::string_view word) const;
    // Sets the row to the logarithms that the text starts with, and returns the rest.
    std::string_view read_costs(std::string_view text, std::span<double> nats) const;
    std::string_view read_scores(std::string_view text, std::span<double> nats) const;
    std::string_view after_node_number(std::string_view text, std::size_t node) const;
    void read_nodes(Profile& profile, Detail detail);
    void read_version_2_nodes(Profile& profile);
    std::optional<Profile> next_binary(const std::function<Detail(const Profile&)>& detail);

    LineReader* lines_;
    bool binary_;
    std::vector<float> chances_;
    std::span<const float> match_chances_;
    char version_ = 0;       // '2', or the letter after "HMMER3/"
    std::string annotated_;  // the tags of the annotations that the nodes have
    std::vector<double> null_nats_;
};

// A node's transitions, in the order of the files.
inline constexpr std::array listed_moves = {mm, mi, md, im, ii, dm, dd};

// Both throw unless the profile is Plan7, of protein, DNA or RNA.
void write_hmmer3(Writer& out, const Profile& profile);
void write_hmmer2(Writer& out, const Profile& profile);

}  // namespace trellis

#pragma once

#include "api/operations.hpp"
#include "core/assets.hpp"
#include "state/workspace.hpp"

namespace trellis::fuzz {

// Gives the text to the readers that its look calls for. False if they refuse it; any other exception is a fault.
inline bool opens(const std::string& text) {
    Session session;
    session.output = [](std::string_view) {};
    const Input input = Input::of_text("input", text);
    try {
        const Format format = detect_format(session.read(input).head());
        if (format == Format::workspace)
            web::read_workspace("input", text);
        else if (format == Format::exercises)
            run(QuestionRequest{{input}}, session);
        else if (format == Format::prosite)
            run(PatternRequest{{}, input, Input::of_example("beta-globin")}, session);
        else
            run(InfoRequest{input}, session);
        if (format == Format::hmmer || is_alignment(format)) run(ProfileLogoRequest{{{}, input}}, session);
        return true;
    } catch (const Error&) {
        return false;
    }
}

// A small file of each format.
inline std::vector<std::string> samples() {
    std::vector<std::string> texts = {
        ">a one\nACGTN\n>b\nacgt\n",
        "@read\nACGT\n+\nIIII\n",
        "LOCUS       X 8 bp DNA\nFEATURES\n     CDS             1..6\nORIGIN\n        1 acgtacgt\n//\n",
        "ID   X; SV 1; linear; DNA; STD; PRO; 8 BP.\nSQ   Sequence 8 BP;\n     acgtacgt 8\n//\n",
        "#NEXUS\nbegin data;\ndimensions ntax=2 nchar=4;\nmatrix\na ACGT\nb A-GT\n;\nend;\n",
        "chr1\t0\t10\tisland\nchr1\t20\t30\tisland\n",
        "ID   ASN; PATTERN.\nAC   PS00001;\nPA   N-{P}-[ST]-x(1,2)-{P}.\n//\n",
        R"({"format": "trellis-exercises/1", "exercises": [{"kind": "viterbi", "tolerance": 0.02, "sequence": ""}]})",
        web::write_workspace(web::first_document())};
    const auto add = [&](const auto& request) {
        Session session;
        session.output = [&text = texts.emplace_back()](std::string_view piece) { text += piece; };
        run(request, session);
    };
    for (const char* name : {"casino", "weather"}) texts.emplace_back(*find_asset(name));
    const Input family = Input::of_example("three-nodes");
    for (std::size_t format = 1; format < names_of<AlignmentFormat>().size(); ++format)
        add(AlignmentRequest{.alignment = family, .format = static_cast<AlignmentFormat>(format)});
    for (const ProfileFormat format : {ProfileFormat::hmmer3, ProfileFormat::hmmer2}) {
        ProfilesRequest request{{{}, family}};
        request.format = format;
        add(request);
    }
    for (const char* matrix : {">M1 one\nA [ 1 2 ]\nC [ 0 1 ]\nG [ 3 0 ]\nT [ 0 1 ]\n",
                               "ID M1\nP0 A C G T\n01 1 0 3 0 G\n02 2 1 0 1 A\nXX\n//\n",
                               "MEME version 4\n\nALPHABET= ACGT\n\nMOTIF M1\nletter-probability matrix: alength= 4 w= "
                               "1 nsites= 4\n0.25 0 0.75 0\n"})
        texts.emplace_back(matrix);
    return texts;
}

}  // namespace trellis::fuzz

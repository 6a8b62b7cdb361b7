#include "exercise/course_files.hpp"

#include "exercise/kinds.hpp"
#include "exercise/marking.hpp"
#include "figure/svg.hpp"
#include "io/json.hpp"

namespace trellis {
namespace {

// JSON in which nothing can end a Python string or a CDATA section, or name one of edX's variables.
std::string inert(std::string_view json) {
    std::string text;
    for (const char c : json)
        text += std::string_view("'$<>&%").contains(c) ? std::format("\\u{:04x}", int{c}) : std::string(1, c);
    return text;
}

// A number's key is its value and margin, and a text's the list of those accepted. An open answer has none.
Json keys_of(const Exercise& exercise, std::uint32_t seed) {
    const Question question = make_question(exercise, seed);
    Json keys = Json::object();
    for (const Blank& blank : question.blanks) {
        if (blank.accepts_others) return nullptr;
        keys[blank.id] =
            blank.read ? Json{{"any", blank.accepted}}
                       : Json{{"near", steady_number(blank.key)},
                              {"within", steady_number(blank.allowed_error(blank.key, exercise.tolerance) * 1.0001 +
                                                       (blank.least_scale > 0 ? 1e-12 : 0))}};
    }
    return keys;
}

std::string title_for(const ExerciseSet& set) {
    std::string title;
    // A word joiner keeps edX from reading what follows a dollar sign as a variable.
    for (const char c : set.title)
        title += (title.ends_with('$') && (is_letter(c) || c == '_') ? "\u2060" : "") + std::string(1, c);
    return xml_text(title.empty() ? "Trellis exercises" : title);
}

}  // namespace

std::string edx_problem(const ExerciseSet& set, const std::string& address, std::uint32_t variants) {
    Json pool = Json::array();
    for (std::uint32_t seed = 0; seed < variants; ++seed) {
        pool.push_back(Json::array());
        for (const Exercise& exercise : set.exercises) pool.back().push_back(keys_of(exercise, seed));
    }
    return std::format(
        R"(<problem display_name="{0}">
<script type="loncapa/python"><![CDATA[
import json
import random

trellis_keys = json.loads(r'''{1}''')
trellis_variant = random.randrange(len(trellis_keys))


def is_right(key, given):
    try:
        return given in key["any"] if "any" in key else abs(float(given) - float(key["near"])) <= float(key["within"])
    except (TypeError, ValueError):
        return False


def score_of(keys, answer):
    if keys is None:
        return 1.0 if answer.get("score") == 1 else 0.0
    return sum(is_right(key, answer["given"].get(name)) for name, key in keys.items()) / float(len(keys))


def check(expect, ans):
    answers = json.loads(json.loads(ans)["answer"])
    exercises = trellis_keys[trellis_variant]
    grade = sum(score_of(keys, answer) for keys, answer in zip(exercises, answers)) / len(exercises)
    return {{"ok": grade == 1 or (grade > 0 and "partial"), "grade_decimal": grade, "msg": ""}}
]]></script>
<customresponse cfn="check">
<jsinput title="{0}" html_file="{2}#edx" sop="false" gradefn="trellis.grade" get_statefn="trellis.getState" set_statefn="trellis.setState"
  width="760" height="900" initial_state="{3}"/>
</customresponse>
</problem>
)",
        title_for(set), inert(dump(pool)), xml_text(address),
        xml_text(std::format(R"({{"seed": $trellis_variant, "exercises": {}}})", inert(write_exercises(set, -1)))));
}

std::string scorm_manifest(const ExerciseSet& set, bool version_2004) {
    return std::format(
        R"(<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="trellis" xmlns="{1}" xmlns:adlcp="{2}">
  <metadata><schema>ADL SCORM</schema><schemaversion>{3}</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{0}</title>
      <item identifier="exercises" identifierref="page"><title>{0}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:{4}="sco" href="index.html"><file href="index.html"/></resource>
  </resources>
</manifest>
)",
        title_for(set),
        version_2004 ? "http://www.imsglobal.org/xsd/imscp_v1p1" : "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
        version_2004 ? "http://www.adlnet.org/xsd/adlcp_v1p3" : "http://www.adlnet.org/xsd/adlcp_rootv1p2",
        version_2004 ? "2004 4th Edition" : "1.2", version_2004 ? "scormType" : "scormtype");
}

}  // namespace trellis

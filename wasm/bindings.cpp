#include "bindings.hpp"

#include <emscripten/bind.h>

#include "js_source.hpp"

namespace trellis::wasm {
namespace {

Session& session() {
    static Session kept;
    return kept;
}

// `host` is a Host of engine.ts. Returns {result} or {error}.
val call(const std::string& operation, const val& request, const val& host) {
    static val current_host;  // what the session remembers outlives one call
    current_host = host;
    session().open_file = [](const std::string& file) { return bytes_from(current_host.call<val>("open", file)); };
    session().output = [](std::string_view text) { current_host.call<void>("write", view_of(text)); };
    session().compress = [](std::string_view bytes) {
        return current_host.call<std::string>("compress", view_of(bytes));
    };
    session().progress.listener = [last = -1.0](std::string_view stage, double done) mutable {
        if (std::abs(done - last) >= 0.004) current_host.call<void>("progress", std::string(stage), last = done);
    };
    val reply = val::object();
    try {
        reply.set("result", handlers().at(operation)(request, session()));
    } catch (const std::bad_alloc&) {
        session().forget();
        reply.set("error", std::string(out_of_memory));
        reply.set("broken", true);
    } catch (const std::exception& error) {
        reply.set("error", std::string(error.what()));
    }
    return reply;
}

}  // namespace

std::map<std::string, Handler>& handlers() {
    static std::map<std::string, Handler> known;
    return known;
}

EMSCRIPTEN_BINDINGS(engine) {
    emscripten::function("call", &call);
    emscripten::function("forget", +[] { session().forget(); });
}

}  // namespace trellis::wasm

#pragma once

#include <emscripten/val.h>

#include <map>

#include "api/session.hpp"
#include "js_value.hpp"

namespace trellis::wasm {

using Handler = val (*)(const val& request, Session& session);

// The operations that JavaScript can call, by name.
std::map<std::string, Handler>& handlers();

// DecodeRequest is "decode".
template <class Request>
std::string operation_name() {
    std::string name(Request::type_name.substr(0, Request::type_name.size() - std::string_view("Request").size()));
    name[0] = to_lower(name[0]);
    return name;
}

template <class Operations>
void expose() {
    Operations::for_each([]<class Request>(std::type_identity<Request>) {
        handlers()[operation_name<Request>()] = [](const val& given, Session& session) {
            Request request;
            from_js(given, request, operation_name<Request>());
            return to_js(run(request, session));
        };
    });
}

}  // namespace trellis::wasm

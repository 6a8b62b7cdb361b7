#pragma once

#include <emscripten/val.h>

#include <map>

#include "api/session.hpp"
#include "core/packing.hpp"
#include "js_source.hpp"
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

// Between the page and its workers a value goes as one block of bytes, which is much faster than an object.
template <class T>
val packed(const T& value) {
    std::string bytes;
    pack(value, bytes);
    return view_of(bytes).call<val>("slice");
}

template <class T>
T unpacked(const val& given) {
    const auto bytes = given.as<std::string>();
    std::string_view unread = bytes;
    T value;
    unpack(unread, value);
    return value;
}

// Under the names of their requests' types.
template <class Operations>
void expose_packed() {
    Operations::for_each([]<class Request>(std::type_identity<Request>) {
        handlers()[std::string(Request::type_name)] = [](const val& given, Session& session) {
            return packed(run(unpacked<Request>(given), session));
        };
    });
}

}  // namespace trellis::wasm

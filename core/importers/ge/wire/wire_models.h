#pragma once

#include "core/importers/ge/graph_builder.h"
#include "ge.pb.h"

namespace npuscope::ge {

/// Adds the graphs of a model, or of a piece of one, to the builder's latest model. `graph` is the graph that was
/// added last; with `continues`, the first graph here goes on from it.
void addGraphs(const wire::Model& model, bool continues, std::uint32_t& graph, GraphBuilder& builder);
void addGraphs(const wire::OnnxModel& model, bool continues, std::uint32_t& graph, GraphBuilder& builder);

/// As a model of its own.
void addModel(const wire::Model& model, GraphBuilder& builder);

template <class Number>
std::span<const Number> spanOf(const google::protobuf::RepeatedField<Number>& numbers) {
    return {numbers.data(), static_cast<std::size_t>(numbers.size())};
}

/// "[0.5, 2]"
std::string describeReals(std::span<const float> reals);

/// The deepest nesting of messages that is read.
constexpr int deepestMessage = 100;

} // namespace npuscope::ge

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "base/scene_view.hpp"
#include "physics/paths/path.hpp"

// What resume data says, and whether it still belongs to its scene.

namespace carom::detail {

/// As `resumes_exactly`.
bool view_resumes(const SceneView& view);

/// For `Resume::checksum`. The resume data has an entry for each ball and obstacle.
std::uint64_t resume_checksum(const SceneView& view, const Resume& resume);

/// The path of the view's ball at `index`, given that ball and its anchor.
Path saved_path(const SceneView& view, const Ball& ball, const Anchor& anchor, std::size_t index);

/// The ids of the anchors rise.
std::optional<std::size_t> index_of(BallId id, const LazyList<Anchor>& anchors);

}  // namespace carom::detail

#pragma once

// Every operation is a request struct with a `Result` type and an overload of run(request, session). The library's
// methods and TypeScript types, and the page's worker, are all derived from these lists.

#include "api/classifier.hpp"
#include "api/compare.hpp"
#include "api/decode_view.hpp"
#include "api/discover.hpp"
#include "api/exercises.hpp"
#include "api/families.hpp"
#include "api/features.hpp"
#include "api/fingerprints.hpp"
#include "api/genes.hpp"
#include "api/info.hpp"
#include "api/iterate.hpp"
#include "api/logo.hpp"
#include "api/models.hpp"
#include "api/msa.hpp"
#include "api/pair.hpp"
#include "api/patterns.hpp"
#include "api/predictors.hpp"
#include "api/profile_decoding.hpp"
#include "api/profile_tools.hpp"
#include "api/sample.hpp"
#include "api/scan.hpp"
#include "api/three_methods.hpp"
#include "api/train.hpp"

namespace trellis {

template <class... Requests>
struct Operations {
    template <class Visit>
    static void for_each(Visit visit) {
        (visit(std::type_identity<Requests>{}), ...);
    }
};

using LibraryOperations =
    Operations<InfoRequest, FeaturesRequest, ModelRequest, DecodeRequest, SampleRequest, TrainRequest, MatrixRequest,
               ExplainRequest, PathsRequest, PathRequest, TrainChainRequest, ScoreChainRequest, StepChainRequest,
               SampleChainRequest, CompareChainsRequest, ClassifyRequest, SlideRequest, JoinChainsRequest, PairRequest,
               PairMatrixRequest, MotifsRequest, ScanRequest, LogoRequest, CompareRequest, FingerprintRequest,
               PatternRequest, DerivePatternRequest, DiscoverRequest, AlignmentRequest, ProfilesRequest,
               ExplainProfileRequest, ProfileLogoRequest, TrainProfileRequest, EmitRequest, DecodeProfileRequest,
               ProfileMatrixRequest, ThreeMethodsRequest, AlignToProfileRequest, SearchRequest, MergeSearchesRequest,
               ExplainHitRequest, MsaRequest, IterateRequest, AlignProfilesRequest, ClusterRequest, GenesRequest,
               TopologyRequest, ElementsRequest, ExerciseKindsRequest, ExercisesRequest, QuestionRequest, MarkRequest>;

// The page's forms call these without the workbench.
using FormOperations = Operations<ExerciseKindsRequest, ExercisesRequest, QuestionRequest, MarkRequest>;

// These serve the page a screenful at a time.
using ViewOperations = Operations<DecodeOverviewRequest, DecodeWindowRequest, SegmentRowsRequest, LettersRequest,
                                  CompositionRequest, WindowTrackRequest, LoadProfileRequest>;

}  // namespace trellis

#include "physics/kernels.h"

#include "physics/collision/box_contact.h"
#include "physics/collision/tree_search.h"
#include "physics/solver/contact_setup.h"
#include "physics/solver/contact_sweep.h"

namespace dc::physics {

const Kernels kAvx2Kernels{kLanes,        sizeof(FaceBatch), descend_own,   descend_other,  boxes_are_near,
                           collide_boxes, prepare_batches,   sweep_batches, advance_bodies, report_batch};

}  // namespace dc::physics

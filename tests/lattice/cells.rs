//! Lattice cells against exact rationals, closed forms and scikit-image.

use std::array::from_fn;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};
use std::hash::{BuildHasher, RandomState};

use approx::{assert_abs_diff_eq, assert_relative_eq};
use num_rational::BigRational as Exact;
use num_traits::ToPrimitive;
use planimeter::glam::{DMat2, DMat3, DQuat, DVec2, DVec3, IVec3, dvec2, dvec3, ivec3};
use planimeter::lattice::{Cell, Cell2, Cell3, Site};
use planimeter::{Error, Polygon};
use proptest::array::{uniform2, uniform3};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

type Tensor = [[Exact; 3]; 3];

fn exact(value: impl Into<i128>) -> Exact {
    Exact::from_integer(value.into().into())
}

fn centroid_of(sites: &[[i64; 3]]) -> [Exact; 3] {
    from_fn(|i| exact(sites.iter().map(|site| site[i]).sum::<i64>()) / exact(sites.len() as i64))
}

/// The tensor of a unit mass at `site` about `center`.
fn tensor_about(center: &[Exact; 3], site: [i64; 3]) -> Tensor {
    let arm: [Exact; 3] = from_fn(|i| exact(site[i]) - &center[i]);
    let squared: Exact = arm.iter().map(|x| x * x).sum();
    from_fn(|i| from_fn(|j| &squared * exact(i == j) - &arm[i] * &arm[j]))
}

/// The tensor by its definition. Each site adds `twelfths` to the diagonal for its own width.
fn tensor_of(sites: &[[i64; 3]], twelfths: i64) -> Tensor {
    let own = |i, j| exact(twelfths * sites.len() as i64) * exact(i == j) / exact(12);
    let terms: Vec<_> = sites.iter().map(|&s| tensor_about(&centroid_of(sites), s)).collect();
    from_fn(|i| from_fn(|j| own(i, j) + terms.iter().map(|term| &term[i][j]).sum::<Exact>()))
}

fn rounded(tensor: Tensor) -> DMat3 {
    DMat3::from_cols_array_2d(&tensor.map(|row| row.map(|x| x.to_f64().unwrap())))
}

fn widened(sites: &[IVec3]) -> Vec<[i64; 3]> {
    sites.iter().map(|site| site.to_array().map(i64::from)).collect()
}

fn block(x: i32, y: i32, z: i32) -> impl Iterator<Item = [i32; 3]> {
    (0..x * y * z).map(move |i| [i % x, i / x % y, i / (x * y)])
}

fn pixels(x: i32, y: i32) -> impl Iterator<Item = [i32; 2]> {
    block(x, y, 1).map(|[x, y, _]| [x, y])
}

/// Small, at the edges of the quick path's range, at the ends of `i32`, or anywhere.
fn coordinate() -> impl Strategy<Value = i32> {
    let edges = select(&[i32::MIN, -32769, -32768, 32767, 32768, i32::MAX][..]);
    prop_oneof![6 => -9..9, 2 => -32768..32768, 1 => edges, 1 => any::<i32>()]
}

fn site() -> impl Strategy<Value = IVec3> {
    [coordinate(), coordinate(), coordinate()].prop_map(IVec3::from)
}

/// Each adds its site or, given an index, removes a member.
fn moves() -> impl Strategy<Value = Vec<(IVec3, Option<Index>)>> {
    vec((site(), proptest::option::weighted(0.35, any::<Index>())), 0..20)
}

fn period() -> impl Strategy<Value = IVec3> {
    let length = || prop_oneof![4 => 1..24, 1 => 30_000..70_000, 1 => Just(i32::MAX)];
    [length(), length(), length()].prop_map(IVec3::from)
}

fn assert_defined(cell: &Cell3) {
    let (axes, semi_axes) = (cell.principal_axes(), cell.semi_axes());
    assert!(
        cell.inertia_tensor().is_finite() && cell.inertia_tensor().diagonal().min_element() >= 0.
    );
    assert!(
        axes.moments.is_finite() && axes.moments.x >= 0. && axes.moments.to_array().is_sorted()
    );
    assert!(semi_axes.is_finite() && semi_axes.z >= 0. && cell.semi_major().is_finite());
    assert!(cell.centroid().is_none_or(DVec3::is_finite));
    assert!((0.0..=1.0).contains(&cell.eccentricity()));
    assert_abs_diff_eq!(axes.frame.transpose() * axes.frame, DMat3::IDENTITY, epsilon = 1e-14);
    assert_abs_diff_eq!(axes.frame.determinant(), 1., epsilon = 1e-14);
    assert_abs_diff_eq!(DMat3::from_quat(cell.orientation()), axes.frame, epsilon = 1e-14);
}

fn assert_survives_storage<S: Site>(cell: &Cell<S>) {
    let loaded: Cell<S> = serde_json::from_str(&serde_json::to_string(cell).unwrap()).unwrap();
    assert_eq!((&loaded, format!("{loaded:?}")), (cell, format!("{cell:?}")));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_moves_give_the_exact_tensor_rounded_once(moves in moves()) {
        let (mut cell, mut flat, mut members) = (Cell3::new(), Cell2::new(), Vec::<IVec3>::new());
        for (site, leaver) in moves {
            if let Some(leaver) = leaver.filter(|_| !members.is_empty()) {
                let site = members.swap_remove(leaver.index(members.len()));
                cell.remove(site)?;
                flat.remove(site.truncate())?;
            } else {
                prop_assert_eq!(cell.with(site)?.without(site)?, cell);
                members.push(site);
                cell.add(site)?;
                flat.add(site.truncate())?;
            }
        }
        let sites = widened(&members);
        prop_assert_eq!(cell.count() as usize, sites.len());
        let centroid = || centroid_of(&sites).map(|x| x.to_f64().unwrap()).into();
        prop_assert_eq!(cell.centroid(), (!sites.is_empty()).then(centroid));
        prop_assert_eq!(cell.inertia_tensor(), rounded(tensor_of(&sites, 0)));
        prop_assert_eq!(cell.solid().inertia_tensor(), rounded(tensor_of(&sites, 2)));

        let shadows: Vec<_> = sites.iter().map(|&[x, y, _]| [x, y, 0]).collect();
        prop_assert_eq!(flat.centroid(), cell.centroid().map(DVec3::truncate));
        prop_assert_eq!(flat.inertia_tensor(), DMat2::from_mat3(rounded(tensor_of(&shadows, 0))));
        let solid = DMat2::from_mat3(rounded(tensor_of(&shadows, 1)));
        prop_assert_eq!(flat.solid().inertia_tensor(), solid);

        let (fresh, hasher) = (Cell3::from_sites(members)?, RandomState::new());
        prop_assert_eq!((cell, hasher.hash_one(cell)), (fresh, hasher.hash_one(fresh)));
        assert_survives_storage(&cell);
        assert_survives_storage(&flat.solid());
    }

    #[test]
    fn one_step_is_the_parallel_axis_update(members in vec(site(), 1..8), site in site()) {
        let (sites, count) = (widened(&members), members.len() as i64);
        let before = tensor_of(&sites, 0);
        let step = tensor_about(&centroid_of(&sites), widened(&[site])[0]);
        let reduced_mass = exact(count) / exact(count + 1);
        let after = from_fn(|i| from_fn(|j| &before[i][j] + &reduced_mass * &step[i][j]));
        prop_assert_eq!(Cell3::from_sites(members)?.with(site)?.inertia_tensor(), rounded(after));
    }

    #[test]
    fn merging_is_adding_every_site(left in vec(site(), 0..8), right in vec(site(), 0..8)) {
        let both = Cell3::from_sites(left.iter().chain(&right).copied())?;
        prop_assert_eq!(Cell3::from_sites(left)?.merged(&Cell3::from_sites(right)?)?, both);
    }

    #[test]
    fn principal_axes_rebuild_the_tensor(members in vec(site(), 0..8), solid: bool) {
        let points = Cell3::from_sites(members.iter().copied())?;
        let cell = if solid { points.solid() } else { points };
        assert_defined(&cell);
        let tensor = rounded(tensor_of(&widened(&members), 2 * i64::from(solid)));
        let axes = cell.principal_axes();
        let (moments, bound) = (axes.moments, 1e-13 * tensor.diagonal().element_sum());
        let rebuilt = axes.frame * DMat3::from_diagonal(moments) * axes.frame.transpose();
        assert_abs_diff_eq!(rebuilt, tensor, epsilon = bound);
        // A solid ellipsoid has m(b² + c²)/5 about its a axis.
        let squares = cell.semi_axes() * cell.semi_axes();
        let ellipsoid = (squares.element_sum() - squares) * f64::from(cell.count()) / 5.;
        assert_abs_diff_eq!(ellipsoid, moments, epsilon = bound);
        assert_relative_eq!(cell.semi_major(), cell.semi_axes().x, max_relative = 1e-12);
    }

    #[test]
    fn lines_and_planes_have_exactly_no_width(
        steps in vec([-999..999, -999..999], 1..9),
        [u, v] in uniform2(uniform3(-99_999..99_999)),
    ) {
        let (u, v) = (IVec3::from(u), IVec3::from(v));
        let line = Cell3::from_sites(steps.iter().map(|&[s, _]| s * u))?;
        prop_assert_eq!((line.semi_axes().y, line.principal_axes().moments.x), (0., 0.));
        let line = Cell2::from_sites(steps.iter().map(|&[s, _]| s * u.truncate()))?;
        prop_assert_eq!((line.semi_axes().y, line.principal_axes().min), (0., 0.));
        let plane = Cell3::from_sites(steps.iter().map(|&[s, t]| s * u + t * v))?;
        prop_assert_eq!(plane.semi_axes().z, 0.);
    }

    #[test]
    fn a_periodic_cell_reads_as_its_unwrapped_sites(
        period in period(),
        corner in site(),
        moves in moves(),
        laps in [-2..3i64, -2..3, -2..3],
    ) {
        let size = period.to_array().map(i64::from);
        // Under half the box, except that an axis of length 2 may be filled.
        let room = size.map(|length| if length == 2 { 2 } else { (length + 1) / 2 });
        let start = from_fn::<_, 3, _>(|i| if size[i] == 2 { 0 } else { i64::from(corner[i]) });
        let name = |site: [i64; 3], laps: [i64; 3]| -> [i32; 3] {
            let in_box = |i: usize| site[i].rem_euclid(size[i]);
            from_fn(|i| (in_box(i) + laps[i] * size[i]).try_into().unwrap_or(in_box(i) as i32))
        };
        let (mut cell, mut sites) = (Cell3::periodic(period)?, Vec::new());
        for (site, leaver) in moves {
            if let Some(leaver) = leaver.filter(|_| !sites.is_empty()) {
                cell.remove(name(sites.swap_remove(leaver.index(sites.len())), laps))?;
            } else {
                // A site beyond the half-box limit is refused, or can be taken straight back.
                if !matches!(cell.with(site), Err(Error::CellTooLong { .. })) {
                    prop_assert_eq!(cell.with(site)?.without(site)?, cell);
                    assert_survives_storage(&cell.with(site)?);
                }
                sites.push(from_fn(|i| start[i] + i64::from(site[i]).rem_euclid(room[i])));
                cell.add(name(sites[sites.len() - 1], [0; 3]))?;
            }
        }
        prop_assert_eq!(cell.inertia_tensor(), rounded(tensor_of(&sites, 0)));
        for (axis, mean) in cell.centroid().iter().flat_map(|_| centroid_of(&sites)).enumerate() {
            let in_box = &mean - (&mean / exact(size[axis])).floor() * exact(size[axis]);
            prop_assert_eq!(cell.centroid().unwrap()[axis], in_box.to_f64().unwrap());
        }
        let (first, second) = sites.split_at(sites.len() / 2);
        let mut halves = [Cell3::periodic(period)?; 2];
        halves[0].add_all(first.iter().rev().map(|&site| name(site, laps)))?;
        halves[1].add_all(second.iter().map(|&site| name(site, [0; 3])))?;
        prop_assert_eq!(halves[0].merged(&halves[1])?, cell);
        prop_assert_eq!(halves[1].merged(&halves[0])?, cell);
    }

    #[test]
    fn removing_strangers_leaves_defined_results(
        period in proptest::option::of(period()),
        moves in moves(),
        doublings in 0..31,
    ) {
        let mut cell = period.map_or(Ok(Cell3::new()), Cell3::periodic)?;
        let mut flat = period.map_or(Ok(Cell2::new()), |size| Cell2::periodic(size.truncate()))?;
        for (site, leaver) in moves {
            let shadow = site.truncate();
            cell = leaver.map_or(cell.with(site), |_| cell.without(site)).unwrap_or(cell);
            flat = leaver.map_or(flat.with(shadow), |_| flat.without(shadow)).unwrap_or(flat);
        }
        for _ in 0..doublings {
            (cell, flat) = (cell.merged(&cell).unwrap_or(cell), flat.merged(&flat).unwrap_or(flat));
        }
        assert_defined(&cell);
        assert_defined(&cell.solid());
        let axes = flat.principal_axes();
        prop_assert!(axes.min >= 0. && (axes.max + axes.angle + flat.semi_major()).is_finite());
        prop_assert!(flat.semi_axes().is_finite() && (0.0..=1.0).contains(&flat.eccentricity()));
        prop_assert!(flat.solid_moments().is_none_or(|moments| moments.polar() > 0.));
    }

    #[test]
    fn a_solid_region_equals_the_polygon_of_its_outline(
        heights in vec(1..9, 1..12),
        [left, bottom] in [-2_000_000_000..2_000_000_000, -99..99],
    ) {
        let columns = || (left..).zip(heights.iter().map(|height| bottom + height));
        let sites = columns().flat_map(|(x, top)| (bottom..top).map(move |y| [x, y]));
        let cell = Cell2::from_sites(sites)?;
        let base = [[left + heights.len() as i32, bottom], [left, bottom]];
        let skyline = columns().flat_map(|(x, top)| [[x, top], [x + 1, top]]);
        let outline = skyline.chain(base).map(|corner| corner.map(|x| f64::from(x) - 0.5));
        let (ours, polygon) = (cell.solid_moments().unwrap(), Polygon::new(outline)?.moments());
        let (corner, bound) = ([f64::from(left), f64::from(bottom)], 1e-12 * polygon.polar());
        assert_relative_eq!(ours.area(), polygon.area(), max_relative = 1e-12);
        let arms = [ours, polygon].map(|moments| moments.centroid_from(corner));
        assert_abs_diff_eq!(arms[0], arms[1], epsilon = 1e-11);
        assert_abs_diff_eq!(ours.inertia_tensor(), polygon.inertia_tensor(), epsilon = bound);
        let (axes, expected) = (cell.solid().principal_axes(), polygon.principal_axes());
        assert_abs_diff_eq!(axes.min, expected.min, epsilon = bound);
        assert_abs_diff_eq!(axes.max, expected.max, epsilon = bound);
        assert_abs_diff_eq!(axes.angle, expected.angle, epsilon = 1e-9);
    }
}

#[test]
fn three_stacked_cubes_equal_the_solid_box() {
    let cell = Cell3::from_sites([[0, -1, 0], [0, 0, 0], [0, 1, 0]]).unwrap();
    assert_eq!((cell.count(), cell.centroid()), (3, Some(DVec3::ZERO)));
    assert_eq!(cell.inertia_tensor(), DMat3::from_diagonal(dvec3(2., 0., 2.)));
    assert_eq!(cell.solid().inertia_tensor(), DMat3::from_diagonal(dvec3(2.5, 0.5, 2.5)));
}

#[test]
fn equal_principal_moments_give_the_identity_frame() {
    let cube = Cell3::from_sites(block(2, 2, 2)).unwrap();
    assert_eq!((cube.count(), cube.centroid()), (8, Some(DVec3::splat(0.5))));
    assert_eq!(cube.inertia_tensor(), DMat3::IDENTITY * 4.);
    assert_eq!(cube.solid().inertia_tensor(), DMat3::IDENTITY * (16. / 3.));
    let axes = cube.principal_axes();
    assert_eq!((axes.moments, axes.frame), (DVec3::splat(4.), DMat3::IDENTITY));
    assert_eq!((cube.orientation(), cube.eccentricity()), (DQuat::IDENTITY, 0.));
}

#[test]
fn a_row_of_pixels_has_width_only_when_solid() {
    let row = Cell2::from_sites([[2, 2], [3, 2]]).unwrap();
    assert_eq!((row.count(), row.centroid()), (2, Some(dvec2(2.5, 2.))));
    assert_eq!(row.inertia_tensor(), DMat2::from_diagonal(dvec2(0., 0.5)));
    assert_eq!(row.solid().inertia_tensor(), DMat2::from_diagonal(dvec2(1. / 6., 2. / 3.)));
    let axes = row.principal_axes();
    assert_eq!((axes.min, axes.max, axes.angle, row.eccentricity()), (0., 0.5, 0., 1.));
    assert_relative_eq!(row.solid().eccentricity(), 0.75f64.sqrt());
}

#[test]
fn a_distant_site_leaves_no_trace() {
    let mut cell = Cell2::from_sites([[0, 0], [1, 0], [954_000_000, 0], [3, 0]]).unwrap();
    cell.remove([954_000_000, 0]).unwrap();
    assert_eq!((cell.count(), cell.centroid()), (3, Some(dvec2(4. / 3., 0.))));
    assert_eq!(cell.inertia_tensor(), DMat2::from_diagonal(dvec2(0., 14. / 3.)));
    assert_eq!(cell.solid().inertia_tensor(), DMat2::from_diagonal(dvec2(0.25, 59. / 12.)));
    let axes = cell.principal_axes();
    assert_eq!((axes.min, axes.max, axes.angle), (0., 14. / 3., 0.));
}

#[test]
fn empty_and_one_site_cells_read_as_zero() {
    let single = Cell3::from_sites([[i32::MIN, 7, i32::MAX]]).unwrap();
    for cell in [Cell3::new(), Cell3::new().solid(), single] {
        assert_defined(&cell);
        assert_eq!((cell.inertia_tensor(), cell.semi_axes()), (DMat3::ZERO, DVec3::ZERO));
        assert_eq!((cell.orientation(), cell.eccentricity()), (DQuat::IDENTITY, 0.));
    }
    assert_eq!(single.solid().inertia_tensor(), DMat3::IDENTITY * (1. / 6.));
    let empty = Cell2::default();
    assert_eq!((empty.centroid(), empty.equivalent_ellipse()), (None, None));
    assert_eq!((empty.solid_moments(), empty.semi_axes()), (None, DVec2::ZERO));
    assert_eq!((empty.orientation(), empty.eccentricity(), empty.semi_major()), (0., 0., 0.));
}

#[test]
fn orientation_is_counter_clockwise_from_x() {
    for (end, angle) in [([3, 3], FRAC_PI_4), ([3, -3], -FRAC_PI_4), ([0, -3], FRAC_PI_2)] {
        assert_eq!(Cell2::from_sites([[0, 0], end]).unwrap().orientation(), angle);
    }
}

#[test]
fn a_tilted_disc_keeps_the_digits_of_its_major_axis() {
    // Perpendicular arms of lengths 3a and 3b, so the variances are 9a²/2 and 9b²/2.
    for (a, b) in [(1, 1), (101, 100), (1001, 1000), (100_001, 100_000), (2, 1), (1000, 1)] {
        let (u, v) = (a * ivec3(1, 2, 2), b * ivec3(2, 1, -2));
        let cell = Cell3::from_sites([u, -u, v, -v]).unwrap();
        let expected = dvec3(a.into(), b.into(), 0.) * 22.5f64.sqrt();
        assert_relative_eq!(cell.semi_major(), expected.x, max_relative = 1e-13);
        assert_abs_diff_eq!(cell.semi_axes(), expected, epsilon = 1e-12 * expected.x);
    }
}

/// `axis_major_length`, `axis_minor_length` and `eccentricity` from scikit-image 0.26.0's
/// `regionprops`. With rows as x, its `orientation` is ours.
#[test]
fn axis_lengths_agree_with_scikit_image() {
    let ell = pixels(9, 6).filter(|&[x, y]| x < 2 || y < 2);
    let band = pixels(12, 12).filter(|&[x, y]| (x + 2 * y - 16).abs() <= 2);
    let flat = [Cell2::from_sites(pixels(7, 3)), Cell2::from_sites(ell), Cell2::from_sites(band)];
    let figures = [
        [8.0, 3.265986323710904, 0.9128709291752769, 0.0],
        [11.439468378899681, 5.0561446489507045, 0.897019373534707, -0.3737007541567502],
        [15.484741224722669, 2.521135168273938, 0.98665675318751, -0.477358457059705],
    ];
    for (cell, expected) in flat.map(Result::unwrap).into_iter().zip(figures) {
        let ellipse = cell.equivalent_ellipse().unwrap();
        let ours =
            [2. * cell.semi_major(), 2. * ellipse.semi_minor, cell.eccentricity(), ellipse.angle];
        assert_abs_diff_eq!(ours[..], expected[..], epsilon = 1e-13);
    }

    let wedge = block(15, 15, 15).filter(|&[x, y, z]| x + 2 * y + 3 * z <= 14);
    let deep = [Cell3::from_sites(block(7, 4, 2)), Cell3::from_sites(wedge)];
    let figures = [[8.94427190999916, 2.23606797749979], [15.19120249493023, 3.6745012480739856]];
    for (cell, expected) in deep.map(Result::unwrap).into_iter().zip(figures) {
        let ours = [2. * cell.semi_major(), 2. * cell.semi_axes().z];
        assert_abs_diff_eq!(ours[..], expected[..], epsilon = 1e-13);
    }
}

#[test]
fn a_cell_crawls_round_the_box_without_drift() {
    let size = ivec3(11, 13, 1);
    let site = |step: i32| ivec3(step, -step, step).rem_euclid(size);
    let mut cell = Cell3::periodic(size).unwrap();
    cell.add_all((0..5).map(site)).unwrap();
    let start = cell;
    let tensor = DMat3::from_cols_array(&[10., 10., 0., 10., 10., 0., 0., 0., 20.]);
    for tail in 0..11 * 13 * 100 {
        assert_eq!((cell.centroid(), cell.inertia_tensor()), (Some(site(tail + 2).into()), tensor));
        cell = cell.with(site(tail + 5)).unwrap().without(site(tail)).unwrap();
    }
    assert_eq!(cell, start);
}

fn doubled<S: Site>(cell: Cell<S>, times: u32) -> Cell<S> {
    (0..times).fold(cell, |cell, _| cell.merged(&cell).unwrap())
}

#[test]
fn a_centroid_never_rounds_onto_the_far_face() {
    let origin = Cell2::periodic([i32::MAX; 2]).unwrap().with([0, 0]).unwrap();
    let centroid = doubled(origin, 29).with([-1, 0]).unwrap().centroid();
    assert_eq!(centroid, Some(dvec2(f64::from(i32::MAX).next_down(), 0.)));
}

#[test]
fn the_fullest_widest_cell_is_exact_and_refuses_more() {
    for (low, high) in [(i32::MIN, i32::MAX), (-32768, 32767)] {
        let mut cell = doubled(Cell3::from_sites([[low; 3], [high; 3]]).unwrap(), 29);
        let (full, count) = (cell, exact(Cell3::MAX_COUNT));
        let product = &count * (exact(high) - exact(low)).pow(2) / exact(4);
        let diagonal = &product * exact(2) + count / exact(6);
        let expected = from_fn(|i| from_fn(|j| if i == j { diagonal.clone() } else { -&product }));
        assert_eq!(cell.solid().inertia_tensor(), rounded(expected));
        assert_defined(&cell);
        assert_survives_storage(&cell);

        let overflow = Error::CellOverflow { limit: 1 << 30 };
        assert_eq!((cell.add([0; 3]), cell), (Err(overflow), full));
        assert_eq!(cell.merged(&cell), Err(overflow));
        cell.remove([high; 3]).unwrap();
        assert_eq!(cell.add_all([[1; 3], [2; 3]]), Err(overflow));
        assert_eq!(cell.with([high; 3]), Ok(full));
    }
}

#[test]
fn bad_arguments_are_refused() {
    let mut cell = Cell2::periodic([5, 5]).unwrap();
    assert_eq!((cell.remove([0, 0]), cell.is_empty()), (Err(Error::EmptyCell), true));
    assert_eq!((cell.period(), Cell2::new().period()), (Some([5, 5].into()), None));
    for size in [[0, 1, 1], [1, -1, 1], [1, 1, 0]] {
        assert!(matches!(Cell3::periodic(size), Err(Error::InvalidArgument { name: "size", .. })));
    }
    for other in [Cell2::new(), Cell2::periodic([5, 6]).unwrap(), cell.solid()] {
        assert!(matches!(cell.merged(&other), Err(Error::InvalidArgument { name: "other", .. })));
    }
}

#[test]
fn cells_are_small_plain_values() {
    fn size<T: Copy + Send + Sync + Eq>() -> usize {
        size_of::<T>()
    }
    assert!(size::<Cell2>() <= 80 && size::<Cell3>() <= 128);
}

#[test]
fn a_periodic_cell_is_stopped_before_it_outgrows_half_its_box() {
    let mut cell = Cell2::periodic([20, 20]).unwrap();
    cell.add_all((0..18).map(|i| [i % 3, i / 3])).unwrap();
    (3..10).for_each(|x| cell.add([x, 2]).unwrap());
    let refused = (10..15).find(|&x| cell.add([x, 2]).is_err()).unwrap();
    let before = cell;
    assert_eq!((cell.add([refused + 20, 2]), cell), (Err(Error::CellTooLong { axis: 0 }), before));
    // Every site still leaves as it came.
    (3..refused).for_each(|x| cell.remove([x, 2]).unwrap());
    assert_eq!(cell.centroid(), Some(dvec2(1., 2.5)));

    let at = |y| Cell2::periodic([20, 20]).unwrap().with([0, y]).unwrap();
    assert_eq!(at(0).merged(&at(10)), Err(Error::CellTooLong { axis: 1 }));
}

#[test]
fn no_move_within_the_half_box_limit_is_refused() {
    let mut rng = fastrand::Rng::with_seed(9);
    for _ in 0..3000 {
        let (length, corner) = (rng.i32(1..40), rng.i32(-99..99));
        // Sites at the two ends give the greatest variance.
        let (longest, ends_only) =
            (if length < 3 { length - 1 } else { (length - 1) / 2 }, rng.bool());
        let mut cells = [Cell2::periodic([length, 5]).unwrap(); 2];
        for _ in 0..30 {
            let x = if ends_only { longest * rng.i32(0..2) } else { rng.i32(0..=longest) };
            cells[rng.usize(..2)].add([corner + x, 0]).unwrap();
            assert_eq!(
                cells[0].merged(&cells[1]).unwrap().count(),
                cells[0].count() + cells[1].count()
            );
        }
    }
}

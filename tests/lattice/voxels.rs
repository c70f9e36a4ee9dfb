//! Cells in physical units, and sites with weights.

use approx::assert_relative_eq;
use planimeter::glam::{DVec3, IVec2, IVec3, dvec2, dvec3, ivec3};
use planimeter::lattice::{Cell2, Cell3, Weighted};
use planimeter::{Error, Polygon};

#[test]
fn a_spaced_solid_cell_is_the_region_that_its_pixels_cover() {
    let (sites, spacing) = (vec![[0, 0], [1, 0], [2, 0], [0, 1]], dvec2(0.3, 1.7));
    let read = Cell2::from_sites(&sites).unwrap().solid().spaced(spacing).unwrap();
    let corners = [[0., 0.], [3., 0.], [3., 1.], [1., 1.], [1., 2.], [0., 2.]];
    let region =
        Polygon::new(corners.map(|[x, y]| dvec2(x - 0.5, y - 0.5) * spacing)).unwrap().moments();
    assert_relative_eq!(read.mass(), region.area(), max_relative = 1e-14);
    assert_relative_eq!(read.inertia_tensor(), region.inertia_tensor(), max_relative = 1e-13);
    assert_relative_eq!(read.principal_axes(), region.principal_axes(), max_relative = 1e-13);
    assert_relative_eq!(
        read.equivalent_ellipse().unwrap(),
        region.equivalent_ellipse(),
        max_relative = 1e-13
    );
}

#[test]
fn flat_cells_stay_flat_and_empty_ones_empty() {
    let line: Vec<_> = (0..7).map(|i| ivec3(3, -5, 7) * i).collect();
    let (spacing, weights) = (dvec3(0.26, 0.26, 1.16), line.iter().map(|site| (site, 9u8)));
    let reads = [
        Cell3::from_sites(&line).unwrap().spaced(spacing),
        Weighted::from_sites(weights).unwrap().spaced(spacing),
    ];
    for read in reads.map(Result::unwrap) {
        // Seven points a step apart have a variance of four steps squared.
        let step = dvec3(3., -5., 7.) * spacing;
        assert_relative_eq!(read.semi_major(), 20f64.sqrt() * step.length(), max_relative = 1e-14);
        assert_eq!((read.semi_axes().y, read.semi_axes().z, read.eccentricity()), (0., 0., 1.));
        assert_relative_eq!(read.orientation() * DVec3::X, step.normalize(), max_relative = 1e-13);
        assert_relative_eq!(
            read.principal_axes().moments.z,
            4. * read.mass() * step.length_squared(),
            max_relative = 1e-13
        );
    }
    let empty = Cell3::new().solid().spaced(spacing).unwrap();
    assert_eq!((empty.mass(), empty.centroid(), empty.semi_axes()), (0., None, DVec3::ZERO));
    assert_eq!(Weighted::<IVec2>::new().centroid(), None);
    for bad in [0., -1., f64::NAN, f64::INFINITY] {
        assert!(matches!(
            Cell2::new().spaced([1., bad]),
            Err(Error::InvalidArgument { name: "spacing", .. })
        ));
    }
}

#[test]
fn sixteen_bit_weights_on_a_million_voxels_are_exact_anywhere() {
    for corner in [IVec3::ZERO, ivec3(i32::MAX - 99, i32::MIN, 70_000)] {
        // The weight is 655·(x + 1), so the sums over x, y and z are those of powers.
        let voxels = (0..1_000_000).map(|i| {
            (corner + ivec3(i % 100, i / 100 % 100, i / 10_000), 655 * (i % 100 + 1) as u16)
        });
        let mut block = Weighted::<IVec3>::from_sites(voxels).unwrap();
        let (before, total) = (block, 655. * 5050. * 1e4);
        assert_eq!(
            (block.total() as f64, block.centroid()),
            (total, Some(corner.as_dvec3() + dvec3(66., 49.5, 49.5)))
        );
        let expected = dvec3(2. * 833.25, 561. + 833.25, 561. + 833.25) * total;
        assert_relative_eq!(
            block.inertia_tensor(),
            planimeter::glam::DMat3::from_diagonal(expected),
            max_relative = 1e-15
        );

        block.add(-corner.with_y(5), u32::MAX).unwrap();
        block.remove(-corner.with_y(5), u32::MAX).unwrap();
        assert_eq!(block, before);
    }
    let mut spot = Weighted::<IVec2>::new();
    assert!(spot.remove([0, 0], 1).is_err() && spot == Weighted::new());
    let mut misused = Weighted::<IVec2>::from_sites(&[([1, 1], 5u8)][..]).unwrap();
    misused.remove([2, 2], 5).unwrap();
    assert_eq!(misused, spot);
    (0..1 << 20).for_each(|_| spot.add([i32::MIN, i32::MAX], u32::MAX).unwrap());
    assert!(spot.add([0, 0], u32::MAX).is_err());
    assert_eq!(spot.centroid(), Some(dvec2(i32::MIN.into(), i32::MAX.into())));
}

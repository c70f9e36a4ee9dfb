//! Measures a concave, holed bracket, dips it in water, and checks the result by quadrature.

use planimeter::glam::dvec2;
use planimeter::{Error, HalfPlane, Polygon};

fn main() -> Result<(), Error> {
    let outline = [(0., 0.), (2., 0.), (2., 3.), (6., 3.), (6., 0.), (9., 0.), (9., 6.), (0., 5.)];
    let bolt_hole = Polygon::regular(dvec2(7.5, 4.5), 0.6, 32)?;
    let bracket = Polygon::with_holes(outline, [bolt_hole.vertices()])?;

    let (body, axes) = (bracket.mass_properties(7.85), bracket.moments().principal_axes());
    println!("bracket");
    println!("  area {:.6}, perimeter {:.6}", bracket.area(), bracket.perimeter());
    println!("  at density 7.85: mass {:.6}, inertia {:.6}", body.mass, body.inertia);
    println!("  centre of mass {:.6}", body.center_of_mass);
    println!("  long axis at {:.3}°", axes.angle.to_degrees());

    println!("below y = 2");
    for leg in bracket.clip(HalfPlane::below(2.)).iter().flat_map(Polygon::parts) {
        println!("  a piece of area {:.6}, centroid {:.6}", leg.area(), leg.centroid());
    }

    let check = bracket.cross_check(64)?;
    println!("polar moment");
    println!("  by Green's theorem    {:.12}", check.closed_form.polar());
    println!("  by the trapezoid rule {:.12}", check.numeric.moments.polar());
    println!(
        "  all moments agree to {:.1e}, within the estimate of {:.1e}",
        check.difference, check.numeric.error
    );
    assert!(check.agrees());
    Ok(())
}

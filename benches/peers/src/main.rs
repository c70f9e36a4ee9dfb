mod cases;
mod race;
mod shapes;
fn main() {
    let mut race = race::Race::new(std::env::args().skip(1).collect());
    cases::rings::run(&mut race);
    cases::polygons::run(&mut race);
    cases::lattice::run(&mut race);
    race.rows.sort_by(|a, b| a.call.cmp(&b.call));
    println!("{}", race.table());
}

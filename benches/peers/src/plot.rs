//! Time per vertex against the number of vertices.

use std::error::Error;

use plotters::prelude::*;

use crate::cases::numeric::PLOTTED;
use crate::cases::rings::SIZES;
use crate::race::Row;

pub fn draw(rows: &[Row], path: &str) -> Result<(), Box<dyn Error>> {
    let canvas = SVGBackend::new(path, (900, 520)).into_drawing_area();
    canvas.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&canvas)
        .caption("Moments of a convex ring, f64", ("sans-serif", 22))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(60)
        .build_cartesian_2d((2.5..1.2e6).log_scale(), (0.5..1500.0).log_scale())?;
    let whole = |value: &f64| format!("{value:.0}");
    let mut mesh = chart.configure_mesh();
    mesh.x_desc("vertices").y_desc("nanoseconds per vertex").label_style(("sans-serif", 16));
    mesh.light_line_style(WHITE).x_label_formatter(&whole).y_label_formatter(&whole).draw()?;

    let moments = "ring::moments f64";
    let lines = [
        (PLOTTED, "ours", PLOTTED, RGBColor(150, 150, 150)),
        (moments, "kurbo", "kurbo", RGBColor(204, 121, 167)),
        (moments, "parry", "parry", RGBColor(213, 94, 0)),
        (moments, "geo centroid", "geo (centroid only)", RGBColor(0, 158, 115)),
        (moments, "textbook", "textbook loop", RGBColor(230, 159, 0)),
        (moments, "ours", "ring::moments", RGBColor(0, 114, 178)),
    ];
    for (call, contender, label, colour) in lines {
        let points = SIZES.into_iter().filter_map(|n| {
            let row =
                rows.iter().find(|row| row.call == call && row.input == format!("n = {n}"))?;
            let (_, time) = row.times.iter().find(|(name, _)| *name == contender)?;
            Some((n as f64, time / n as f64))
        });
        let style = colour.stroke_width(3);
        let series = chart.draw_series(LineSeries::new(points, style))?;
        series.label(label).legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::Coordinate(520, 85)).label_font(("sans-serif", 16));
    legend.background_style(WHITE).draw()?;
    Ok(canvas.present()?)
}

//! Where the things that a frame offers to be clicked are. Places are spots.

use emath::{Align2, Pos2, Rect, Vec2, vec2};
use unicode_width::UnicodeWidthStr;

use crate::grid::Cell;
use crate::model::frame::{Figure, Frame, Item, Target};
use crate::model::manifest::layout::{Layout, Point};
use crate::model::manifest::site::Site;

/// Of a text's size. Only a window can measure it, and a target need not be exact.
const LETTER: Vec2 = vec2(0.6, 1.3);
/// In cells, since a thin line is hard to hit.
const LEAST_LINE_REACH: f32 = 0.2;

/// `item` is a place in the frame's list.
pub fn bounds(frame: &Frame, item: usize) -> Rect {
    let (Item { figure, at, look }, layout) = (&frame.items[item], frame.view.layout);
    let middle = layout.spot(*at);
    match figure {
        Figure::Line(points) => Rect::from_points(&spots(points, layout)).expand(line_reach(look.width)),
        Figure::Polygon(points) => Rect::from_points(&spots(points, layout)),
        Figure::Grid(grid) | Figure::Layer(grid, Site::Cell) => {
            let cells = layout.bounds((1.0, 1.0), (grid.rows() as f32, grid.cols() as f32));
            (cells.translate(-layout.middle((1, 1)).to_vec2()) * look.width).translate(middle.to_vec2())
        }
        Figure::Text(text) => {
            let letters = text.others.values().chain([&text.english]).map(|words| words.width()).max().unwrap_or(0);
            let size = LETTER * vec2(letters as f32, 1.0) * look.width;
            Align2::LEFT_CENTER.anchor_size(middle - vec2(size.x * look.align, 0.0), size)
        }
        _ => Rect::from_center_size(middle, vec2(look.width, look.height)),
    }
}

/// The last drawn of those at `spot`.
pub fn at(frame: &Frame, spot: Pos2) -> Option<&Target> {
    frame.targets.iter().rfind(|target| covers(frame, target, spot))
}

pub fn is_board_covered(frame: &Frame, spot: Pos2) -> bool {
    frame.covers.iter().any(|&item| bounds(frame, item).contains(spot))
}

/// The places in the frame's list of those that the cursor can go to.
pub fn in_sight(frame: &Frame) -> impl DoubleEndedIterator<Item = usize> {
    let view = frame.view.bounds();
    (0..frame.targets.len())
        .filter(move |&at| !frame.view.is_chosen || view.intersects(bounds(frame, frame.targets[at].item)))
}

/// The one that an arrow key leads to from `from`.
pub fn next_towards(frame: &Frame, from: Pos2, (rows, cols): Cell) -> Option<usize> {
    let way = vec2(cols as f32, rows as f32);
    let cost = |at: usize| {
        let place = bounds(frame, frame.targets[at].item);
        let offset = place.center() - from;
        let (along, aside) = (offset.dot(way), offset.dot(way.rot90()).abs());
        // It must lie wholly that way, and one that is in line comes before a nearer one that is not.
        (along > place.size().dot(way).abs() / 2.0).then_some((along + 3.0 * aside, at))
    };
    in_sight(frame).filter_map(cost).min_by(|one, other| one.0.total_cmp(&other.0)).map(|(_, at)| at)
}

fn covers(frame: &Frame, target: &Target, spot: Pos2) -> bool {
    let (Item { figure, at, look }, layout) = (&frame.items[target.item], frame.view.layout);
    match figure {
        Figure::Circle => layout.spot(*at).distance(spot) <= look.width / 2.0,
        Figure::Cell(_) | Figure::Tile if layout == Layout::Hex => {
            layout.cell_at(layout.middle((1, 1)) + (spot - layout.spot(*at)) / look.width) == (1, 1)
        }
        Figure::Line(points) => {
            spots(points, layout).windows(2).any(|ends| distance_to_stretch(spot, ends) <= line_reach(look.width))
        }
        Figure::Polygon(points) => is_inside(spot, &spots(points, layout)),
        _ => bounds(frame, target.item).contains(spot),
    }
}

fn spots(points: &[Point], layout: Layout) -> Vec<Pos2> {
    points.iter().map(|&point| layout.spot(point)).collect()
}

fn line_reach(width: f32) -> f32 {
    LEAST_LINE_REACH.max(width / 2.0)
}

fn distance_to_stretch(spot: Pos2, ends: &[Pos2]) -> f32 {
    let way = ends[1] - ends[0];
    let along = ((spot - ends[0]).dot(way) / way.length_sq().max(f32::EPSILON)).clamp(0.0, 1.0);
    spot.distance(ends[0] + way * along)
}

/// A ray from a spot that is inside crosses an odd number of sides.
fn is_inside(spot: Pos2, corners: &[Pos2]) -> bool {
    let crosses = |(one, other): &(&Pos2, &Pos2)| {
        (one.y > spot.y) != (other.y > spot.y) && spot.x < emath::remap(spot.y, one.y..=other.y, one.x..=other.x)
    };
    corners.iter().zip(corners.iter().cycle().skip(1)).filter(crosses).count() % 2 == 1
}

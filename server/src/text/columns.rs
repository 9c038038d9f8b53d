//! Lines up rows of cells.

use unicode_width::UnicodeWidthStr;

/// Each row indented, with its cells padded to the widest in their column.
pub(crate) fn columns<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> Vec<String> {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].width()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).filter(|&(_, width)| width > 0);
        let padded: String =
            cells.map(|(cell, width)| format!("  {cell}{}", " ".repeat(width - cell.width()))).collect();
        padded.trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

/// A line, and these rows below it.
pub(super) fn headed<const N: usize>(
    line: String,
    rows: impl IntoIterator<Item = [String; N]>,
) -> Vec<String> {
    std::iter::once(line).chain(columns(rows)).collect()
}

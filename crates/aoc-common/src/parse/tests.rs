use super::*;
use crate::ParseError;

fn fault<T: std::fmt::Debug>(text: &str, result: Result<T, ParseError>) -> String {
    let error = result.unwrap_err();
    let place = error.locate(text).unwrap();
    format!("{}:{}: {error}", place.line(), place.column())
}

#[test]
fn signs_and_hyphens() {
    assert_eq!(ints("-1 3--5 a-7 -- - é-2 10..-6 +8"), Ok(vec![-1, 3, -5, 7, 2, 10, -6, 8]));
    assert_eq!(ints("-128 127"), Ok(vec![i8::MIN, i8::MAX]));
}

#[test]
fn faults_are_located() {
    let text = "1 2\n3 400 5";
    assert_eq!(fault(text, ints::<u8>(text)), "2:3: this number does not fit in u8");
    assert_eq!(fault(text, exactly::<u32, 2>(text)), "2:1: expected 2 integers, found 5");
    assert_eq!(fault(text, exactly::<u32, 6>(text)), "1:1: expected 6 integers, found 5");
    assert_eq!(fault(text, groups::<u32, 3>(text)), "2:3: expected 3 integers, found 2");
    assert_eq!(fault(text, int::<u32>(&text[3..])), "2:1: expected an integer");
}

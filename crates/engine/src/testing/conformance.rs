use crate::store::{LAST_KEY, Listing, Row, Selection, Store, Table, Write};

fn put(table: Table, key: &str, value: &str) -> Write {
    Write::Put(Row { table, key: key.into(), value: value.into(), listing: None })
}

fn listed(key: &str, group: u32, position: i64) -> Write {
    let listing = Some(Listing { group, position });
    Write::Put(Row { table: Table::Sets, key: key.into(), value: key.into(), listing })
}

async fn write(store: &mut impl Store, writes: &[Write]) {
    let revision = store.begin(true).await.unwrap();
    assert!(store.commit(revision, writes).await.unwrap());
}

async fn keys(store: &mut impl Store, table: Table, prefix: &str) -> Vec<String> {
    store.scan(table, prefix).await.unwrap().into_iter().map(|row| row.key).collect()
}

/// `one` and `other` are two connections to the same new store.
pub async fn conformance<S: Store>(mut one: S, mut other: S) {
    assert_eq!(
        (one.begin(false).await, one.end().await),
        (Ok(0), Ok(0)),
        "a new store is at revision 0"
    );

    let text = "æøå \"'\\ % 🚧";
    write(
        &mut one,
        &[
            put(Table::Locks, "1", "old"),
            put(Table::Locks, "1", text),
            put(Table::Objects, "1", ""),
        ],
    )
    .await;
    assert_eq!(other.begin(false).await, Ok(1), "a commit makes the next revision, for everyone");
    let found = other.get(Table::Locks, &["2".into(), "1".into()]).await;
    assert_eq!(
        found,
        Ok(vec![None, Some(text.into())]),
        "writes apply in order, and text is kept as it is"
    );
    assert_eq!(
        other.get(Table::Objects, &["1".into()]).await,
        Ok(vec![Some(String::new())]),
        "tables are apart"
    );
    assert_eq!(other.end().await, Ok(1));

    other.begin(true).await.unwrap();
    assert_eq!(
        other.commit(0, &[put(Table::Locks, "2", "")]).await,
        Ok(false),
        "a stale commit is refused"
    );
    assert_eq!(keys(&mut one, Table::Locks, "").await, ["1"], "and writes nothing");
    assert_eq!(
        (one.begin(true).await, one.end().await),
        (Ok(1), Ok(1)),
        "a turn can end without a commit"
    );

    write(
        &mut other,
        &["a/2", "a/10", "B", "a_", "a%", "b"].map(|key| put(Table::Events, key, "")),
    )
    .await;
    assert_eq!(
        keys(&mut one, Table::Events, "").await,
        ["B", "a%", "a/10", "a/2", "a_", "b"],
        "keys sort by byte"
    );
    assert_eq!(keys(&mut one, Table::Events, "a/").await, ["a/10", "a/2"]);
    assert_eq!(keys(&mut one, Table::Events, "a%").await, ["a%"], "a prefix is no pattern");
    let piece = one.rows(Table::Events, "a%\u{1}".."b", 2).await.unwrap();
    assert_eq!(
        [&piece[0].key, &piece[piece.len() - 1].key],
        ["a/10", "a/2"],
        "rows come in pieces"
    );
    write(
        &mut one,
        &[
            Write::Delete(Table::Events, "b".into()),
            Write::DeleteBefore(Table::Events, "a/2".into()),
        ],
    )
    .await;
    assert_eq!(keys(&mut other, Table::Events, "").await, ["a/2", "a_"]);
    write(
        &mut one,
        &[Write::DeleteBefore(Table::Events, LAST_KEY.into()), put(Table::Events, "new", "")],
    )
    .await;
    assert_eq!(keys(&mut other, Table::Events, "").await, ["new"]);
    assert_eq!(keys(&mut other, Table::Locks, "").await, ["1"], "deleting keeps to its table");

    let at = |nth: i64| 1_800_000_000_000_000 + nth;
    write(
        &mut one,
        &[
            listed("d", 1, at(1)),
            listed("c", 2, at(2)),
            listed("b", 1, at(3)),
            listed("a", 3, at(4)),
        ],
    )
    .await;
    write(&mut other, &[listed("b", 2, at(3))]).await;
    let all = Selection { groups: None, positions: 0..=i64::MAX, rising: true, skip: 0, take: 10 };
    for (selection, expected) in [
        (all.clone(), "dcba"),
        (Selection { rising: false, skip: 1, take: 2, ..all.clone() }, "bc"),
        (Selection { groups: Some(vec![3, 2]), skip: 1, ..all.clone() }, "ba"),
        (Selection { groups: Some(vec![1, 2]), rising: false, take: 2, ..all.clone() }, "bc"),
        (Selection { groups: Some(Vec::new()), ..all.clone() }, ""),
        (Selection { positions: at(2)..=at(3), ..all.clone() }, "cb"),
        (Selection { positions: at(3)..=at(2), ..all.clone() }, ""),
        (Selection { take: 0, ..all.clone() }, ""),
    ] {
        assert_eq!(one.list(&selection).await.unwrap().concat(), expected, "{selection:?}");
    }
    assert_eq!(one.count(at(1)..=at(3)).await, Ok(vec![(1, 1), (2, 2)]));
    assert_eq!(
        one.scan(Table::Sets, "a").await.unwrap()[0].listing,
        Some(Listing { group: 3, position: at(4) })
    );
}

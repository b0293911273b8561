use fastrand::Rng;
use itertools::Itertools;

use super::Graph;

type Edge = (char, char, u32);

/// Lists of edges among a few letters, with loops and repeated edges.
fn random_edge_lists() -> impl Iterator<Item = Vec<Edge>> {
    let mut random = Rng::with_seed(1);
    (0..300).map(move |_| {
        let count = random.usize(..9);
        (0..count)
            .map(|_| (random.char('a'..'g'), random.char('a'..'g'), random.u32(..5)))
            .collect()
    })
}

/// The edges from `name`, with names in place of ids.
fn edges_from<W: Copy>(graph: &Graph<char, W>, name: char) -> Vec<(char, W)> {
    let edges = graph.edges(graph.id(name).unwrap());
    edges.map(|(to, weight)| (*graph.name(to), weight)).collect()
}

#[test]
fn each_kind_of_graph_agrees_with_its_list_of_edges() {
    for edges in random_edge_lists() {
        let pairs = edges.iter().map(|&(a, b, _)| (a, b)).collect_vec();
        let names = pairs.iter().flat_map(|&(a, b)| [a, b]).unique().collect_vec();
        let both_ways =
            edges.iter().flat_map(|&(a, b, w)| [(a, b, w), (b, a, w)].into_iter().dedup());
        let both_ways = both_ways.collect_vec();
        let backwards = edges.iter().map(|&(a, b, w)| (b, a, w)).collect_vec();

        let directed = Graph::directed_weighted(edges.clone());
        let undirected = Graph::undirected_weighted(edges.clone());
        let unweighted = [
            (Graph::directed(pairs.clone()), &edges),
            (Graph::from_adjacency_lists(pairs.iter().map(|&(a, b)| (a, [b]))), &edges),
            (Graph::undirected(pairs.clone()), &both_ways),
        ];
        assert_eq!((directed.names(), directed.id('z')), (&names[..], None));
        for (id, &name) in names.iter().enumerate() {
            let plain = |list: &[Edge]| {
                list.iter().filter(|edge| edge.0 == name).map(|edge| (edge.1, edge.2)).collect_vec()
            };
            assert_eq!(edges_from(&directed, name), plain(&edges));
            assert_eq!(edges_from(&undirected, name), plain(&both_ways));
            let reversed = edges_from(&directed.reversed(), name);
            assert!(reversed.iter().sorted().eq(plain(&backwards).iter().sorted()));
            for (graph, list) in &unweighted {
                let once_each = plain(list).into_iter().map(|(to, _)| (to, 1)).unique();
                assert_eq!(edges_from(graph, name), once_each.collect_vec());
                assert_eq!(graph.id(name), Some(id));
            }
            for to in directed.ids() {
                let first =
                    plain(&edges).iter().find(|edge| edge.0 == names[to]).map(|edge| edge.1);
                assert_eq!(
                    (directed.weight(id, to), directed.has_edge(id, to)),
                    (first, first.is_some())
                );
            }
        }
    }
}

#[test]
fn the_topological_order_is_the_first_permutation_that_fits() {
    let mut cycles = 0;
    for edges in random_edge_lists() {
        let graph = Graph::directed_weighted(edges.clone());
        let fits = |order: &Vec<usize>| {
            let position = |name| order.iter().position(|&id| *graph.name(id) == name);
            edges.iter().all(|&(from, to, _)| position(from) < position(to))
        };
        let first = graph.ids().permutations(graph.len()).find(fits);
        assert_eq!(graph.topological_order(), first, "{edges:?}");
        cycles += usize::from(first.is_none());
    }
    assert!((50..250).contains(&cycles));
}

#[test]
fn distances_agree_with_floyd_and_warshall() {
    for edges in random_edge_lists() {
        let graph = Graph::directed_weighted(edges.clone());
        let mut plain = vec![vec![None; graph.len()]; graph.len()];
        let shorter = |a: Option<u32>, b: Option<u32>| a.into_iter().chain(b).min();
        for (from, to, weight) in edges {
            let [from, to] = [from, to].map(|name| graph.id(name).unwrap());
            plain[from][to] = shorter(plain[from][to], Some(weight));
            (plain[from][from], plain[to][to]) = (Some(0), Some(0));
        }
        for (via, from, to) in itertools::iproduct!(graph.ids(), graph.ids(), graph.ids()) {
            let detour = plain[from][via].zip(plain[via][to]).map(|(a, b)| a + b);
            plain[from][to] = shorter(plain[from][to], detour);
        }
        assert_eq!(graph.distances(), plain, "{graph:?}");
    }
}

#[test]
fn edges_between_landmarks_are_the_shortest_walks_through_other_places() {
    let mut random = Rng::with_seed(2);
    for _ in 0..200 {
        let steps = (0..16).map(|_| (random.usize(..9), random.usize(..9))).collect_vec();
        let landmarks = (0..random.usize(..6)).map(|_| random.usize(..9)).collect_vec();
        let next = |&place: &usize| {
            steps.iter().filter(move |&&(from, _)| from == place).map(|&(_, to)| to)
        };
        let graph = Graph::of_landmarks(landmarks.clone(), next);
        assert_eq!(graph.names(), landmarks.iter().copied().unique().collect_vec());

        // This is Floyd and Warshall's way, with no landmark as a place in between.
        let mut plain = [[usize::MAX; 9]; 9];
        for &(from, to) in &steps {
            plain[from][to] = 1;
        }
        for via in (0..9).filter(|via| !landmarks.contains(via)) {
            for (from, to) in (0..9).cartesian_product(0..9) {
                plain[from][to] =
                    plain[from][to].min(plain[from][via].saturating_add(plain[via][to]));
            }
        }
        for from in graph.ids() {
            let mut expected = Vec::new();
            for to in graph.ids() {
                let length = plain[*graph.name(from)][*graph.name(to)];
                if to != from && length < usize::MAX {
                    expected.push((to, length));
                }
            }
            assert_eq!(graph.edges(from).sorted().collect_vec(), expected, "{steps:?}");
        }
    }
}

#[test]
fn names_need_only_eq_and_hash_and_are_found_by_reference_too() {
    #[derive(PartialEq, Eq, Hash)]
    struct NotClone(u32);

    let chain = Graph::directed((0..5000).map(|n| (NotClone(n), NotClone(n + 1))));
    assert!(chain.ids().all(|id| chain.id(chain.name(id)) == Some(id)));
    assert_eq!((chain.id(NotClone(5000)), chain.id(NotClone(5001))), (Some(5000), None));

    let owned = Graph::directed([("elm".to_string(), "a name of many bytes".to_string())]);
    assert_eq!((owned.id("a name of many bytes"), owned.id("fir")), (Some(1), None));

    let borrowed: Graph<&'static str> = Graph::directed([("elm", "fir")]);
    assert_eq!(borrowed.id(String::from("fir").as_str()), Some(1));
}

#[test]
fn debug_shows_a_node_on_each_line() {
    let shown = format!("{:#?}", Graph::directed_weighted([('a', 'b', 7)]));
    assert_eq!(shown, "Graph [\n    0: 'a' -> [('b', 7)],\n    1: 'b' -> [],\n]");
}

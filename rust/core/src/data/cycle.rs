/// One member of a cycle and the member that it beats.
pub(super) struct Link<'a> {
    pub id: &'a str,
    pub beats: &'a str,
    pub reason: &'a str,
}

/// Checks that the links make one ring through all of them. A fault is a link's index and a cause.
pub(super) fn check_cycle(links: &[Link]) -> Result<(), (usize, String)> {
    if links.len() < 3 {
        return Err((0, format!("a cycle needs at least 3 members, not {}", links.len())));
    }
    let mut next = Vec::with_capacity(links.len());
    for (index, link) in links.iter().enumerate() {
        let fault = |cause: String| Err((index, cause));
        let Some(beaten) = links.iter().position(|other| other.id == link.beats) else {
            let advice = crate::base::advice(link.beats, links.iter().map(|other| other.id));
            return fault(format!(
                "it beats \"{}\", which is not in the cycle{advice}",
                link.beats
            ));
        };
        if beaten == index {
            return fault("it beats itself".to_owned());
        }
        if let Some(rival) = next.iter().position(|&taken| taken == beaten) {
            return fault(format!("\"{}\" already beats \"{}\"", links[rival].id, link.beats));
        }
        if link.reason.trim().is_empty() || link.reason.contains('\n') {
            return fault(format!("it needs a one-line reason why it beats \"{}\"", link.beats));
        }
        next.push(beaten);
    }
    let ring = std::iter::successors(Some(0), |&at| Some(next[at]).filter(|&to| to != 0));
    let ring: Vec<&str> = ring.map(|at| links[at].id).collect();
    if ring.len() == links.len() {
        return Ok(());
    }
    let (steps, all) = (ring.len(), links.len());
    Err((0, format!("the cycle closes after {steps} of its {all} members ({})", ring.join(", "))))
}

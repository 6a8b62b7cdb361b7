// The untrained models of the predictors, as model files. Rows are weights here; the engine scales them to sum to 1.

interface State {
    name: string;
    label: string;
    tied?: string;
    start?: number;
    end?: number;
    to: Record<string, number>;
    emit: Record<string, number>;
}

const aminoAcids = "ACDEFGHIKLMNPQRSTVWY";
const range = (first: number, last: number): number[] => Array.from({ length: last - first + 1 }, (_, i) => first + i);

function emitting(letters: string, favoured = "", weight = 3): Record<string, number> {
    return Object.fromEntries(Array.from(letters, (letter) => [letter, favoured.includes(letter) ? weight : 1]));
}

function modelFile(name: string, description: string, alphabet: string, states: State[]): string {
    return JSON.stringify({ format: "trellis-hmm/1", name, description, alphabet: [...alphabet], states });
}

/** In the manner of TMHMM (Krogh et al. 2001), with a signal peptide as in Phobius, and a state for soluble proteins. */
export function topology(): string {
    const states: State[] = [];
    const add = (name: string, label: string, tied: string, to: State["to"], more: Partial<State> = {}): void => {
        states.push({
            name,
            label,
            tied,
            to,
            emit: emitting(aminoAcids, /core|cap/.test(tied) ? "AFILMV" : ""),
            ...more,
        });
    };
    const near = 10;
    // A loop walks away from the membrane and back, turning at any step or staying for long in a globular state.
    function loop(id: string, label: string, helix: string): void {
        const group = (step: number): string => `${label} ${step <= 3 ? "near" : step <= 7 ? "middle" : "far"}`;
        for (const step of range(1, near)) {
            const back = (steps: number): string => (steps === 0 ? helix : `${id}b${steps}`);
            add(
                `${id}a${step}`,
                label,
                group(step),
                { [step < near ? `${id}a${step + 1}` : `${id}g`]: 10, [back(step - 1)]: 1, [back(step)]: 1 },
                { end: 0.2 },
            );
        }
        add(`${id}g`, label, "globular", { [`${id}g`]: 100, [`${id}b${near}`]: 1 }, { start: 5, end: 0.5 });
        for (const step of range(1, near).reverse())
            add(`${id}b${step}`, label, group(step), { [step > 1 ? `${id}b${step - 1}` : helix]: 1 }, { start: 1 });
    }
    // Five residues of cap, 5 to 25 of core and five of cap.
    function helix(id: string, from: string, to: string, loops: string[]): void {
        for (const step of range(1, 35)) {
            const cap = (side: string, depth: number): string => `${side} cap ${depth <= 2 ? "edge" : "deep"}`;
            const next =
                step === 35 ? loops : step === 7 ? range(8, 28).map((later) => `${id}${later}`) : [`${id}${step + 1}`];
            add(
                `${id}${step}`,
                "membrane",
                step <= 5 ? cap(from, step) : step > 30 ? cap(to, 36 - step) : "core",
                Object.fromEntries(next.map((name) => [name, 1])),
            );
        }
    }
    loop("i", "inside", "out1");
    helix("out", "inner", "outer", ["oa1"]);
    loop("o", "outside", "in1");
    helix("in", "outer", "inner", ["ia1"]);
    add("s0", "signal", "first", { sn: 1 }, { start: 5 });
    add("sn", "signal", "signal start", { sn: 4, sh1: 1 });
    for (const step of range(1, 14))
        add(
            `sh${step}`,
            "signal",
            "signal core",
            step === 14 ? { sc: 1 } : step < 7 ? { [`sh${step + 1}`]: 1 } : { [`sh${step + 1}`]: 4, sc: 1 },
        );
    add("sc", "signal", "signal end", { sc: 2, s3: 1 });
    for (const step of [3, 2, 1])
        add(`s${step}`, "signal", `cleavage ${step}`, step > 1 ? { [`s${step - 1}`]: 1 } : { og: 10, ob10: 1 });
    add("soluble", "soluble", "globular", { soluble: 300 }, { start: 1, end: 1 });
    return modelFile(
        "Transmembrane topology",
        "Trained on the helical membrane proteins of TMbed (Bernhofer and Rost 2022).",
        aminoAcids,
        states,
    );
}

/** From 60 bases before the start of transcription to 20 after it. */
export function promoter(): string {
    const states: State[] = [];
    // `skips` lets a stretch be shorter by up to so many states.
    function stretch(id: string, label: string, consensus: string, next: string, skips = 0): void {
        Array.from(consensus).forEach((letter, index) => {
            const after = (steps: number): string =>
                index + steps < consensus.length ? `${id}${index + steps + 1}` : next;
            const to = Object.fromEntries(range(1, index === 0 ? 1 + skips : 1).map((steps) => [after(steps), 1]));
            states.push({
                name: `${id}${index + 1}`,
                label,
                to,
                emit: emitting("ACGT", letter, 5),
                ...(id === "u" && index === 0 ? { start: 1 } : {}),
            });
        });
    }
    stretch("u", "upstream", ".".repeat(29), "m1", 9);
    stretch("m", "−35 box", "TTGACA", "s1");
    stretch("s", "spacer", ".".repeat(20), "t1", 5);
    stretch("t", "−10 box", "TATAAT", "d1");
    stretch("d", "downstream", ".".repeat(30), "background", 5);
    states.push({
        name: "background",
        label: "background",
        start: 1,
        to: { background: 300, u1: 1 },
        emit: emitting("ACGT"),
    });
    return modelFile(
        "E. coli σ70 promoter",
        "Trained on promoters of RegulonDB 9.0, as collected by Lin et al. (2017).",
        "ACGT",
        states,
    );
}

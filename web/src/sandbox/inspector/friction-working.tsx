// What cloth adds to the law: a cushion's raised nose, and friction at the point of contact.

import type { JSX } from "preact";
import { length } from "../../draw/vector";
import { Maths, Prose } from "../../ui/maths";
import { figure } from "../../ui/numbers";
import type { Friction } from "../../worker/protocol";
import { words } from "../words";
import { figuresOf, letters, moves, reboundSymbol } from "./figures";
import { bracketed, by, Equation, Sheet, SpinSheet, type Props } from "./sheets";

const lines = (...texts: string[]): JSX.Element[] => texts.map((text) => <Maths key={text} text={text} />);

export function NoseWorking({ contact }: Props): JSX.Element {
  const { speed, impulse } = figuresOf(contact);
  const [ball, wall] = contact.bodies;
  const angle = Math.asin(contact.noseSine);
  const [e, m, cosine] = [contact.restitution, ball.mass ?? 0, Math.cos(angle)].map((each) => figure(each));
  const approach = moves(wall) ? "(u_{A} − u_{B})" : "u_{A}";
  return (
    <>
      <Prose text={words.value.inspector.nose(figure((angle * 180) / Math.PI), e)} />
      <Equation
        name="P"
        lines={lines(
          `(1 + e) m_{A} ${approach} cos θ`,
          [`(1\u00a0+\u00a0${e})`, m, bracketed(speed(contact.approach)), cosine].join(" ×\u00a0"),
        )}
        result={impulse(contact.push)}
      />
      <Equation
        name={`${reboundSymbol(contact)}_{A}`}
        lines={lines(
          "u_{A} − P cos θ / m_{A}",
          `${speed(ball.before.normal)} − ${bracketed(impulse(contact.push))}${by}${cosine} / ${m}`,
        )}
        result={speed(ball.rebound)}
      />
    </>
  );
}

export function FrictionWorking({ contact, friction }: Props & { friction: Friction }): JSX.Element {
  const t = words.value.inspector;
  const { speed, impulse } = figuresOf(contact);
  const [one, other] = contact.bodies;
  const pair = other.mass !== null;
  const m = figure(one.mass ?? 0);
  const [sideways, upward] = friction.impulse.map((part) => bracketed(impulse(part)));
  const [mu, push] = [figure(friction.coefficient), bracketed(impulse(contact.push))];
  const grip = `2/7${by}${figure(contact.reducedMass)}${by}${bracketed(speed(length(friction.slip)))}`;
  return (
    <>
      <Prose text={t.friction(mu)} />
      {pair && (
        <p class="laws">
          <Maths text="m_{r} = m_{A} m_{B} / (m_{A} + m_{B})" />
        </p>
      )}
      {contact.noseSine === 0 && (
        <Equation
          name="P"
          lines={lines(`m_{A} (u_{A} − ${reboundSymbol(contact)}_{A})`)}
          result={impulse(contact.push)}
        />
      )}
      <Equation
        name="|J|"
        tone="tangent"
        lines={lines(
          `min(μ P, 2/7 m_{${pair ? "r" : "A"}} |s|)`,
          `min(${mu}${by}${push}, ${grip})`,
          `min(${impulse(friction.slidingLimit)}, ${impulse(friction.grippingLimit)})`,
        )}
        result={impulse(length(friction.impulse))}
      />
      <Sheet
        heads={[t.across, t.upward]}
        rows={[
          { name: `${t.slip} $s$`, cells: friction.slip.map(speed) },
          { name: `${t.frictionImpulse} $J$`, tone: "tangent", cells: friction.impulse.map(impulse) },
        ]}
      />
      <Prose text={pair ? t.pair.thrown : t.wall.thrown} />
      {contact.bodies.map(
        ({ mass, before, after }, i) =>
          mass !== null && (
            <Equation
              key={i}
              name={`w′_{${letters[i]}}`}
              tone="tangent"
              lines={lines(
                `w_{${letters[i]}} ${"+−"[i]} J_{t} / m_{${letters[i]}}`,
                `${speed(before.tangential)} ${"+−"[i]} ${sideways} / ${figure(mass)}`,
              )}
              result={speed(after.tangential)}
            />
          ),
      )}
      {contact.noseSine > 0 && (
        <Equation
          name="Δu_{A}"
          lines={lines("−J_{up} sin θ / m_{A}", `−${upward}${by}${figure(contact.noseSine)} / ${m}`)}
          result={speed(friction.normalChange)}
        />
      )}
      <Prose text={t.spun} />
      <SpinSheet contact={contact} stages={["before", "after"]} />
    </>
  );
}

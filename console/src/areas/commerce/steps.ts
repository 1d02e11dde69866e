/** What staff can do to an order next. The server decides; this only keeps what it would refuse off the screen. */

import type { Row } from "@/api/client";
import type { FormProps } from "@/forms/schema";
import { can } from "@/session";

export const isOpen = (order: Row) => ["unpaid", "deposit_paid"].includes(order.status);
const canLeave = (order: Row) => ["paid", "shipped"].includes(order.status) && !order.unconfirmed;

const STEPS = {
  confirm: (order: Row) => order.unconfirmed && (isOpen(order) || order.status === "paid"),
  pay: isOpen,
  ship: canLeave,
  deliver: canLeave,
  cancel: isOpen,
  refund: (order: Row) => Number(order.refundable) > 0 && can("manage", "orders"),
};

export type Step = keyof typeof STEPS;
export type StepForm = { form: FormProps; initial: Row };

export const stepsFor = (order: Row) =>
  order.imported ? [] : (Object.keys(STEPS) as Step[]).filter((step) => STEPS[step](order));

export function formFor(step: Step, order: Row): StepForm | undefined {
  if (step === "ship") return { form: { schema: "Parcel" }, initial: order };
  if (step === "pay") {
    const initial =
      order.status === "deposit_paid"
        ? { part: "balance", amount: (order.total - order.deposit).toFixed(2) }
        : { part: "full", amount: order.total };
    return { form: { schema: "Payment", hidden: order.deposit ? [] : ["part"] }, initial };
  }
  if (step !== "refund") return undefined;
  // One id for as long as the form is open, so that sending it twice refunds once.
  const id = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return { form: { schema: "RefundRequest", hidden: ["id"] }, initial: { id, amount: order.refundable } };
}

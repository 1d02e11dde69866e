"""Nodes that sell."""

from domain.nodes import commerce
from nodes.commerce import after_sale, appointment, cart, order, perks, recommend
from nodes.visit import Runners

RUNNERS: Runners = {
    commerce.Recommend: recommend.run,
    commerce.Cart: cart.run,
    commerce.Coupon: perks.coupon,
    commerce.Gift: perks.gift,
    commerce.OrderSuccess: order.run,
    commerce.Logistics: after_sale.logistics,
    commerce.Repurchase: after_sale.repurchase,
    commerce.Appointment: appointment.run,
}

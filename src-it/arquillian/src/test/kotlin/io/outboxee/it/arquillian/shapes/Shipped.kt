package io.outboxee.it.arquillian.shapes

import io.outboxee.EventKey
import io.outboxee.EventType
import java.time.Instant
import java.util.Currency

/** Compiled with no option and no plugin, so its constructor has no parameter names. */
@EventType(name = "shipped")
data class Shipped(
    @field:EventKey val orderId: String,
    val carrier: Carrier,
    val isExpress: Boolean,
    val parcels: List<Parcel>,
    val stops: Map<String, List<Instant>>,
    val note: String? = null,
    val attempts: Int = 1,
) : Shape {
  val isSplit: Boolean
    get() = parcels.size > 1
}

@JvmInline value class Carrier(val name: String)

data class Parcel(val grams: Int = 0, var fee: Currency? = null, val state: State = State.Packed)

sealed interface State {
  data object Packed : State

  data class Lost(val place: String) : State
}

/** What consumers of every shape observe. */
interface Shape

fun shipped() =
    Shipped(
        "A-1",
        Carrier("post"),
        true,
        listOf(Parcel(), Parcel(5, Currency.getInstance("EUR"), State.Lost("Bern"))),
        mapOf("Bern" to listOf(Instant.EPOCH)),
        attempts = 3)

fun shippedWithDefaults() = Shipped("A-2", Carrier("post"), false, listOf(Parcel()), mapOf())

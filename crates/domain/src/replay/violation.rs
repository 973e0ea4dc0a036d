/// A rule that a recorded event breaks. No command can cause one, so it shows that a log was
/// written by other means. The message is what an auditor reads.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    #[error("El registro del negocio debe ser el primer evento, y el único de su tipo.")]
    Registration,
    #[error("El cliente ya estaba inscrito.")]
    EnrolledTwice,
    #[error("El cliente no estaba inscrito, o ya había sido eliminado.")]
    InactiveCustomer,
    #[error("La inscripción rebasa el límite de clientes del plan.")]
    PastPlanLimit,
    #[error("La cantidad de sellos no es válida.")]
    Quantity,
    #[error("El evento anota un saldo de {recorded} sellos, pero la cuenta da {computed}.")]
    Balance { recorded: i64, computed: i64 },
    #[error("El evento deja la tarjeta con un saldo negativo.")]
    Overdrawn,
    #[error("La recompensa costó {cost} sellos cuando la tarjeta pedía {goal}.")]
    Cost { cost: u32, goal: u32 },
    #[error("El voto no corresponde a la encuesta activa.")]
    VoteOutsideRound,
    #[error("El cliente ya había votado en esta encuesta.")]
    SecondVote,
    #[error("Un voto y su sello deben ir juntos.")]
    UnpairedVote,
    #[error("La encuesta nueva no es posterior a la anterior.")]
    RoundOutOfOrder,
    #[error("La corrección no deshace un movimiento vigente de este cliente por esa cantidad.")]
    Reversal,
    #[error("Las dos mitades de una fusión deben ir juntas y mover los totales de la tarjeta.")]
    Merge,
    #[error("El cliente ya había recibido un saldo inicial.")]
    SecondOpeningBalance,
    #[error("Los totales anotados al eliminar al cliente no son los suyos.")]
    DeletionTotals,
    #[error("El sello se atribuye a alguien que nunca fue del equipo.")]
    UnknownGiver,
}

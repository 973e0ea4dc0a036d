/// Why the rules turned a command down. The variant's name in snake case is the API's `code`,
/// and the message is what a person reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    #[error("Cliente no encontrado.")]
    CustomerNotFound,
    #[error("Este negocio llegó al límite de clientes de su plan.")]
    PlanLimitReached,
    #[error("El cliente no tiene suficientes sellos para una recompensa.")]
    NotEnoughStamps,
    #[error("Este cliente no tiene un sello ni un canje con ese número.")]
    EntryNotFound,
    #[error("Este movimiento ya se deshizo.")]
    AlreadyReversed,
    #[error("Esos sellos ya se usaron en una recompensa. Deshaz primero el canje.")]
    StampsAlreadySpent,
    #[error("Las dos tarjetas son del mismo cliente.")]
    SameCustomer,

    #[error("Ya votaste en esta encuesta.")]
    AlreadyVoted,
    #[error("No hay una encuesta activa para este negocio.")]
    SurveyNotActive,
    #[error("La pregunta y ambas opciones son requeridas.")]
    SurveyIncomplete { question: bool, option1: bool, option2: bool },
    #[error("Las dos opciones deben ser distintas.")]
    EqualOptions,
}

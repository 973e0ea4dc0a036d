use crate::Error;

/// Why an upload cannot become a picture, as the owner reads it.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("El archivo está vacío. Elige una imagen JPEG, PNG o WebP.")]
    Empty,
    #[error("El archivo es {0}. Usa una imagen JPEG, PNG o WebP; una captura de pantalla sirve.")]
    OtherFormat(&'static str),
    #[error("El archivo no es una imagen que podamos leer. Usa una JPEG, PNG o WebP.")]
    UnknownFormat,
    #[error("La imagen está dañada o incompleta. Guárdala de nuevo, o elige otra.")]
    Damaged,
    #[error("La imagen pasa de 15 MB. Usa una más pequeña, o una captura de pantalla.")]
    TooManyBytes,
    #[error(
        "La imagen mide {0} × {1}, y el máximo es de 50 megapíxeles y 30,000 píxeles por lado. \
         Usa una más pequeña, o una captura de pantalla."
    )]
    TooManyPixels(u32, u32),
}

impl Unusable {
    pub fn code(&self) -> &'static str {
        match self {
            Self::Empty | Self::OtherFormat(_) | Self::UnknownFormat => "unsupported_picture",
            Self::Damaged => "damaged_picture",
            Self::TooManyBytes => "file_too_large",
            Self::TooManyPixels(..) => "too_many_pixels",
        }
    }
}

impl From<image::ImageError> for Unusable {
    fn from(_: image::ImageError) -> Self {
        Self::Damaged
    }
}

impl From<Unusable> for Error {
    fn from(why: Unusable) -> Self {
        Self::File { code: why.code(), detail: why.to_string() }
    }
}
